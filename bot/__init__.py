"""Everything between the rules and a player: refereeing, storage, words, Discord, the terminal."""
