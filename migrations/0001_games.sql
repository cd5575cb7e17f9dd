-- What undo must not touch, and what background work looks up. Kept current by `recording`.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    channel TEXT NOT NULL,
    number INTEGER NOT NULL,  -- counts the channel's games
    server TEXT,
    seed TEXT NOT NULL,
    version INTEGER NOT NULL,  -- of the newest entry
    UNIQUE (channel, number)
) STRICT;

-- One row an order. Rows are never changed, and go only when their game is erased.
CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    cause TEXT NOT NULL UNIQUE,  -- an interaction's id, so that none is applied twice
    at REAL NOT NULL,
    player TEXT NOT NULL,
    given TEXT NOT NULL,  -- the order, for the export; it is never read back as an order
    dice TEXT NOT NULL,
    by_hand INTEGER NOT NULL,  -- how many of the first dice were entered, not drawn
    events TEXT NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (game, version)
) STRICT;

-- Inserting here does all of an order's writing in one statement, which needs no transaction.
CREATE VIEW recording AS
SELECT e.*, g.channel, g.number, g.server, g.seed FROM entries e JOIN games g ON g.id = e.game;

CREATE TRIGGER record INSTEAD OF INSERT ON recording
BEGIN
    INSERT INTO games (id, channel, number, server, seed, version)
    SELECT new.game, new.channel, new.number, new.server, new.seed, 1 WHERE new.version = 1;

    UPDATE games SET version = new.version WHERE id = new.game;

    INSERT INTO entries
    VALUES (new.game, new.version, new.cause, new.at, new.player, new.given, new.dice,
            new.by_hand, new.events, new.state);
END;
