"""The computer's player, and plotted moves. It sees only the state, never the dice ahead."""
