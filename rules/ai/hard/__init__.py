"""The hard admiral, who weighs each move against the enemy's replies, and its own to those."""
