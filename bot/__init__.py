"""Everything between the rules and a player: requests, storage, words, Discord, the terminal."""
