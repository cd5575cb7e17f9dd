-- What undo must not touch, and what background work looks up. Kept current by `recording`.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    channel TEXT NOT NULL,
    number INTEGER NOT NULL,  -- counts the channel's games
    server TEXT,
    seed TEXT NOT NULL,
    version INTEGER NOT NULL,  -- of the newest entry
    waiting_since REAL,  -- when the wait for the present players began
    next_reminder REAL,  -- when to look whether any of them is due one
    computer_to_play INTEGER NOT NULL DEFAULT FALSE,
    UNIQUE (channel, number)
) STRICT;

CREATE INDEX games_by_server ON games (server) WHERE server IS NOT NULL;
CREATE INDEX games_for_computer ON games (channel) WHERE computer_to_play;
CREATE INDEX games_by_reminder ON games (next_reminder) WHERE next_reminder IS NOT NULL;

-- One row an order. Rows are never changed, and go only when their game is erased.
CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    -- The newest order that still stands after this entry: itself, unless it is an aside or an undo.
    basis INTEGER NOT NULL,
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

-- Results that are saved and have not reached their channel. A row goes once its result has.
CREATE TABLE unshown (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    version INTEGER NOT NULL,
    held INTEGER NOT NULL DEFAULT FALSE,  -- the channel refused it; tried again after the next order
    PRIMARY KEY (game, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE servers (
    id TEXT PRIMARY KEY,
    left_at REAL  -- when the bot was removed from it
) STRICT, WITHOUT ROWID;

-- How a player is reminded in one channel, and how often they have been in the present wait.
CREATE TABLE reminders (
    channel TEXT NOT NULL,
    player TEXT NOT NULL,
    hours INTEGER NOT NULL,  -- 0 for never
    away_until REAL NOT NULL,
    waiting_since REAL,
    sent INTEGER NOT NULL,
    sent_at REAL NOT NULL,
    PRIMARY KEY (channel, player)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER erase AFTER DELETE ON games
BEGIN
    DELETE FROM reminders WHERE channel = old.channel;
END;

-- Inserting here does all of an order's writing in one statement, which needs no transaction.
CREATE VIEW recording AS
SELECT e.*, g.channel, g.number, g.server, g.seed, g.waiting_since, g.computer_to_play,
       FALSE AS to_show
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
            new.by_hand, new.events, new.state);

    UPDATE unshown SET held = FALSE WHERE game = new.game AND held;
    INSERT INTO unshown (game, version) SELECT new.game, new.version WHERE new.to_show;

    -- An order is proof that the bot is in the server.
    INSERT INTO servers SELECT new.server, NULL WHERE new.server IS NOT NULL
    ON CONFLICT DO UPDATE SET left_at = NULL WHERE left_at IS NOT NULL;
END;
