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

-- An erased game has left its channel, and its rows are being deleted a few at a time.
ALTER TABLE games ADD COLUMN erased INTEGER NOT NULL DEFAULT FALSE;
CREATE INDEX games_erased ON games (id) WHERE erased;
-- Goes up when a game's stored history is rewritten, so that no older copy is written back.
ALTER TABLE games ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
-- The ids of its people, as a JSON list, until it is over. `seats` is kept from this.
ALTER TABLE games ADD COLUMN players TEXT;

CREATE TABLE channels (
    id TEXT PRIMARY KEY,
    server TEXT,
    parent TEXT,  -- of a thread, since Discord does not say which threads went with a channel
    deleted_at REAL
) STRICT, WITHOUT ROWID;

CREATE INDEX channels_by_server ON channels (server) WHERE server IS NOT NULL;
CREATE INDEX channels_by_parent ON channels (parent) WHERE parent IS NOT NULL;
CREATE INDEX channels_deleted ON channels (deleted_at) WHERE deleted_at IS NOT NULL;
DROP INDEX games_by_server;

INSERT INTO channels (id, server) SELECT channel, max(server) FROM games GROUP BY channel;

-- Inserting here notes that a channel is in use, and so its server, with or without the bot in it.
CREATE VIEW using_channel AS SELECT id, server, parent FROM channels;

CREATE TRIGGER use_channel INSTEAD OF INSERT ON using_channel
BEGIN
    INSERT INTO channels (id, server, parent) VALUES (new.id, new.server, new.parent)
    ON CONFLICT DO UPDATE SET parent = new.parent WHERE parent IS NULL AND new.parent IS NOT NULL;

    INSERT INTO servers SELECT new.server, NULL WHERE new.server IS NOT NULL
    ON CONFLICT DO UPDATE SET left_at = NULL WHERE left_at IS NOT NULL;
END;

-- Announcements of an erasure that have not reached their channel.
CREATE TABLE notices (
    game INTEGER PRIMARY KEY,
    channel TEXT NOT NULL,
    player TEXT NOT NULL,
    text TEXT NOT NULL,
    at REAL NOT NULL
) STRICT;

-- Inserting here erases a channel, and saves any notice of that, in one quick statement.
CREATE VIEW erasing AS SELECT * FROM notices;

DROP TRIGGER erase;
CREATE TRIGGER erase INSTEAD OF INSERT ON erasing
BEGIN
    DELETE FROM outbox WHERE game IN (SELECT id FROM games WHERE channel = new.channel);
    UPDATE games SET erased = TRUE, edition = edition + 1, channel = 'erased:' || id, server = NULL,
                     next_reminder = NULL, computer_to_play = FALSE
    WHERE channel = new.channel;
    DELETE FROM reminders WHERE channel = new.channel;
    DELETE FROM long_requests WHERE channel = new.channel;
    DELETE FROM refused_posts WHERE channel = new.channel;
    -- A player who erases a channel's games takes no result from a league.
    DELETE FROM leagues WHERE channel = new.channel AND new.player IS NULL;
    UPDATE fixtures SET channel = NULL WHERE channel = new.channel;
    DELETE FROM channels WHERE id = new.channel
        AND NOT EXISTS (SELECT 1 FROM leagues WHERE channel = new.channel);
    DELETE FROM notices WHERE channel = new.channel AND new.text IS NULL;
    INSERT INTO notices
    SELECT new.game, new.channel, new.player, new.text, new.at WHERE new.text IS NOT NULL;
END;

-- Inserting here does all of an order's writing in one statement, which needs no transaction.
CREATE VIEW recording AS
SELECT e.*, g.channel, g.number, g.server, g.seed, g.waiting_since, g.computer_to_play,
       g.edition, g.players, FALSE AS to_show,
       (SELECT state FROM states WHERE game = e.game AND version <= e.version
        ORDER BY version DESC LIMIT 1) AS state
FROM entries e JOIN games g ON g.id = e.game;

CREATE TRIGGER record INSTEAD OF INSERT ON recording
BEGIN
    -- The bot may still have in memory a game that the host has since erased or rewritten.
    SELECT RAISE(ABORT, 'stale game') WHERE CASE
        WHEN new.version > 1 THEN new.edition IS NOT (SELECT edition FROM games WHERE id = new.game)
        ELSE new.number > 1 AND NOT EXISTS (SELECT 1 FROM games WHERE channel = new.channel)
    END;

    INSERT INTO games (id, channel, number, server, seed, version)
    SELECT new.game, new.channel, new.number, new.server, new.seed, 1 WHERE new.version = 1;

    UPDATE games SET version = new.version, computer_to_play = new.computer_to_play
    WHERE id = new.game;

    UPDATE games SET players = new.players WHERE id = new.game AND players IS NOT new.players;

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

    INSERT INTO using_channel VALUES (new.channel, new.server, NULL);
END;

-- The public message of each game that is kept current: its checklist, or the record of its turn.
CREATE TABLE bulletins (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    message INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    first INTEGER NOT NULL,
    head INTEGER NOT NULL,
    after_game INTEGER NOT NULL
) STRICT;

-- Threads that the bot made for a game, so that asking again makes no second one.
CREATE TABLE threads (
    key TEXT PRIMARY KEY,
    channel TEXT NOT NULL,  -- where it was asked for
    thread TEXT,  -- NULL once erased
    game INTEGER  -- NULL until opened
) STRICT, WITHOUT ROWID;

CREATE INDEX threads_by_channel ON threads (channel);
CREATE INDEX threads_by_thread ON threads (thread);

CREATE TRIGGER open_thread AFTER INSERT ON entries WHEN new.version = 1
BEGIN
    UPDATE threads SET game = new.game WHERE key = new.cause;
END;

CREATE TRIGGER erase_threads INSTEAD OF INSERT ON erasing
BEGIN
    DELETE FROM threads WHERE channel = new.channel;
    UPDATE threads SET thread = NULL WHERE thread = new.channel;
END;

-- Challenges that wait for an answer. The key is also that of the thread which accepting makes.
CREATE TABLE challenges (
    key TEXT PRIMARY KEY,
    channel TEXT NOT NULL,
    challenger TEXT NOT NULL,
    challenged TEXT,  -- NULL for anyone
    lapses REAL NOT NULL,
    challenge TEXT NOT NULL
) STRICT;

CREATE INDEX challenges_by_channel ON challenges (channel, challenger);

CREATE TRIGGER accept_challenge AFTER UPDATE OF game ON threads
BEGIN
    DELETE FROM challenges WHERE key = new.key;
END;

CREATE TRIGGER erase_challenges INSTEAD OF INSERT ON erasing
BEGIN
    DELETE FROM challenges WHERE channel = new.channel;
END;

-- A channel's league. Each change raises `revision`, and the bot then brings its threads and its
-- table's message into line, and notes the revision that it has `tended`.
CREATE TABLE leagues (
    id INTEGER PRIMARY KEY,
    channel TEXT NOT NULL UNIQUE,
    server TEXT,
    name TEXT NOT NULL,
    organiser TEXT NOT NULL,
    organiser_name TEXT NOT NULL,
    terms TEXT NOT NULL,  -- the order that opens each game
    ended INTEGER NOT NULL DEFAULT FALSE,  -- before its last game
    message INTEGER,
    trouble TEXT,  -- why its round cannot be opened
    announced INTEGER NOT NULL DEFAULT FALSE,  -- who has won it
    revision INTEGER NOT NULL DEFAULT 1,
    tended INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX leagues_to_tend ON leagues (channel) WHERE tended < revision;

CREATE TABLE entrants (
    league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    number INTEGER NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    dropped INTEGER NOT NULL DEFAULT FALSE,
    PRIMARY KEY (league, number),
    UNIQUE (league, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE fixtures (
    league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    number INTEGER NOT NULL,
    round INTEGER NOT NULL,
    red INTEGER NOT NULL,
    blue INTEGER NOT NULL,
    outcome TEXT,  -- the first to be written stands
    how TEXT,
    channel TEXT,
    game INTEGER,  -- no reference, since the result outlasts the game
    PRIMARY KEY (league, number),
    FOREIGN KEY (league, red) REFERENCES entrants,
    FOREIGN KEY (league, blue) REFERENCES entrants
) STRICT, WITHOUT ROWID;

CREATE INDEX fixtures_by_channel ON fixtures (channel) WHERE channel IS NOT NULL;
CREATE INDEX fixtures_by_game ON fixtures (game) WHERE game IS NOT NULL;

CREATE TRIGGER entrant_added AFTER INSERT ON entrants
BEGIN
    UPDATE leagues SET revision = revision + 1 WHERE id = new.league;
END;

CREATE TRIGGER entrant_removed AFTER DELETE ON entrants
BEGIN
    UPDATE leagues SET revision = revision + 1 WHERE id = old.league;
END;

-- A drop-out forfeits what is left. Two drop-outs' game is void, unless it had been opened.
CREATE TRIGGER entrant_changed AFTER UPDATE ON entrants
BEGIN
    UPDATE fixtures
    SET outcome = iif(outcome IS NULL, iif(red = new.number, 'Blue', 'Red'), 'void'), how = 'forfeit'
    WHERE new.dropped AND NOT old.dropped AND league = new.league AND new.number IN (red, blue)
      AND (outcome IS NULL OR how = 'forfeit' AND game IS NULL);
    UPDATE leagues SET revision = revision + 1 WHERE id = new.league;
END;

CREATE TRIGGER fixture_added AFTER INSERT ON fixtures
BEGIN
    UPDATE leagues SET revision = revision + 1 WHERE id = new.league;
END;

CREATE TRIGGER fixture_changed AFTER UPDATE ON fixtures
BEGIN
    UPDATE leagues SET revision = revision + 1 WHERE id = new.league;
END;

CREATE TRIGGER league_ended AFTER UPDATE OF ended ON leagues
BEGIN
    UPDATE fixtures SET outcome = 'void', how = 'abandoned' WHERE league = new.id AND outcome IS NULL;
    UPDATE leagues SET revision = revision + 1 WHERE id = new.id;
END;

-- A fixture's game is tied to it, and its result taken, by the statement that saves the entry.
CREATE TRIGGER fixture_opened AFTER INSERT ON entries WHEN new.cause GLOB 'league-*'
BEGIN
    UPDATE fixtures SET game = new.game, channel = (SELECT channel FROM games WHERE id = new.game)
    WHERE league = CAST(substr(new.cause, 8) AS INTEGER)
      AND new.cause = 'league-' || league || '-' || number;
END;

CREATE TRIGGER fixture_played AFTER INSERT ON entries
WHEN EXISTS (SELECT 1 FROM fixtures WHERE game = new.game AND outcome IS NULL)
BEGIN
    UPDATE fixtures SET outcome = ifnull(json_extract(value, '$.result.winner'), 'draw'), how = 'played'
    FROM json_each(new.events)
    WHERE game = new.game AND json_extract(value, '$.type') = 'GameEnded';
END;

-- A player's fleets and armies, and a server's house rules.
CREATE TABLE saved (
    owner TEXT NOT NULL,  -- a player, or for rules `Caller.club`
    shelf TEXT NOT NULL,
    key TEXT NOT NULL,  -- the name, however it is typed
    name TEXT NOT NULL,
    about TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (owner, shelf, key)
) STRICT;

CREATE TRIGGER forget_servers_rules AFTER DELETE ON servers
BEGIN
    DELETE FROM saved WHERE owner = 'server ' || old.id AND shelf = 'rules';
END;

CREATE TRIGGER forget_channels_rules AFTER DELETE ON channels
BEGIN
    DELETE FROM saved WHERE owner = 'channel ' || old.id AND shelf = 'rules';
END;

-- Each player's unfinished games.
CREATE TABLE seats (
    player TEXT NOT NULL,
    channel TEXT NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (player, channel)
) STRICT, WITHOUT ROWID;

CREATE INDEX seats_by_channel ON seats (channel);

-- A damaged game never ends, so it may still have players when its channel has a newer one.
CREATE TRIGGER seat AFTER UPDATE OF players, erased ON games
WHEN new.erased
  OR NOT EXISTS (SELECT 1 FROM games WHERE channel = new.channel AND number > new.number)
BEGIN
    DELETE FROM seats WHERE channel = old.channel;
    INSERT INTO seats
    SELECT value, new.channel, new.id FROM json_each(new.players) WHERE NOT new.erased;
END;

-- `players_in` is in bot/store/seats.py.
UPDATE games
SET players = players_in(
    (SELECT state FROM states WHERE game = games.id ORDER BY version DESC LIMIT 1))
WHERE number = (SELECT max(number) FROM games newest WHERE newest.channel = games.channel);

-- Players who are away from all their games.
CREATE TABLE absences (
    player TEXT PRIMARY KEY,
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;
