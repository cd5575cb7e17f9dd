ALTER TABLE unshown RENAME TO outbox;

-- Requests that are too long for a button's id, which holds the key instead.
CREATE TABLE long_requests (
    channel TEXT NOT NULL,
    key TEXT NOT NULL,
    request TEXT NOT NULL,
    UNIQUE (channel, key)
) STRICT;

-- Channels that refused a post of the bot's own, and have not yet been told.
CREATE TABLE refused_posts (
    channel TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;
