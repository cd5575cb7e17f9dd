"""Weather: rolling it, and what it does to shooting, charging, rallying and high ground."""
