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

-- A game's state from this entry on, as compressed JSON. An entry that changes nothing has no row.
CREATE TABLE states (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    state BLOB NOT NULL,
    UNIQUE (game, version)
) STRICT;

-- `from_format_1` is in bot/store/format_1.py.
INSERT INTO states
SELECT game, version, from_format_1(CAST(state AS BLOB)) FROM entries e
WHERE state IS NOT (SELECT state FROM entries WHERE game = e.game AND version = e.version - 1);

DROP VIEW recording;
ALTER TABLE entries DROP COLUMN state;

-- Inserting here does all of an order's writing in one statement, which needs no transaction.
CREATE VIEW recording AS
SELECT e.*, g.channel, g.number, g.server, g.seed, g.waiting_since, g.computer_to_play,
       FALSE AS to_show,
       (SELECT state FROM states WHERE game = e.game AND version <= e.version
        ORDER BY version DESC LIMIT 1) AS state
FROM entries e JOIN games g ON g.id = e.game;

CREATE TRIGGER record INSTEAD OF INSERT ON recording
BEGIN
    INSERT INTO games (id, channel, number, server, seed, version)
    SELECT new.game, new.channel, new.number, new.server, new.seed, 1 WHERE new.version = 1;

    UPDATE games SET version = new.version, computer_to_play = new.computer_to_play
    WHERE id = new.game;

    UPDATE games SET waiting_since = new.waiting_since, next_reminder = new.waiting_since
    WHERE id = new.game AND waiting_since IS NOT new.waiting_since;

    INSERT INTO entries
    VALUES (new.game, new.version, new.basis, new.cause, new.at, new.player, new.given, new.dice,
            new.by_hand, new.events);

    INSERT INTO states SELECT new.game, new.version, new.state
    WHERE new.state IS NOT
        (SELECT state FROM states WHERE game = new.game ORDER BY version DESC LIMIT 1);

    UPDATE outbox SET held = FALSE WHERE game = new.game AND held;
    INSERT INTO outbox (game, version) SELECT new.game, new.version WHERE new.to_show;

    -- An order is proof that the server is in use.
    INSERT INTO servers SELECT new.server, NULL WHERE new.server IS NOT NULL
    ON CONFLICT DO UPDATE SET left_at = NULL WHERE left_at IS NOT NULL;
END;
