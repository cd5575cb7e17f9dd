"""The computer's player. It sees only the state, so it cannot see the dice ahead."""
