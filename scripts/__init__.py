"""Tools for developers. None is installed with the bot."""
