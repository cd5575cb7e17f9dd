"""Works out the bot's units from what a list says and implies. Start at `entries`."""
