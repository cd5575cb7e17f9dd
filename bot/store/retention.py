"""How many days data is kept once it is no longer needed."""

KEPT_DAYS = 30  # after a channel is deleted, or a server without the bot was last used
SILENT_DAYS = 7  # without use, after which the bot checks that a channel still exists
UPGRADE_COPY_DAYS = 7
