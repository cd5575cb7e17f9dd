"""Events and states as words, buttons and pictures, fitted into a message."""
