-- When a server's channel was last used, or last checked for having been deleted.
ALTER TABLE channels ADD COLUMN seen_at REAL;

UPDATE channels SET seen_at = ifnull(
    (SELECT max(e.at) FROM games g JOIN entries e ON e.game = g.id AND e.version = g.version
     WHERE g.channel = channels.id), 0)
WHERE server IS NOT NULL;

CREATE INDEX channels_by_seen_at ON channels (seen_at)
WHERE server IS NOT NULL AND deleted_at IS NULL;

-- The player whose direct message a set of rules was saved in, so that it is erased with them.
ALTER TABLE saved ADD COLUMN player TEXT;

-- Only one person gives orders in a direct message. The computer's id is not a number.
UPDATE saved SET player = (
    SELECT json_extract(e.player, '$.id') FROM games g JOIN entries e ON e.game = g.id
    WHERE g.channel = substr(saved.owner, length('channel ') + 1)
      AND iif(json_valid(e.player), json_extract(e.player, '$.id') GLOB '[0-9]*', FALSE)
    ORDER BY g.number DESC, e.version DESC LIMIT 1)
WHERE shelf = 'rules' AND owner GLOB 'channel *';

-- The ids of the players to ping, as a JSON list.
ALTER TABLE notices ADD COLUMN ping TEXT NOT NULL DEFAULT '[]';

-- When the standing orders settle the decision that a game waits for, if it waits for one.
ALTER TABLE games ADD COLUMN deadline REAL;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;

-- In a game with a clock, each player's time as JSON, and when the first of them runs out. That is
-- stored less the bot's downtime so far, so an outage postpones every game without changing a row.
ALTER TABLE games ADD COLUMN timers TEXT;
ALTER TABLE games ADD COLUMN time_up INTEGER;
CREATE INDEX games_by_time_up ON games (time_up) WHERE time_up IS NOT NULL;

-- One row: when the bot was last known to be on Discord, and all the seconds that it has not been.
CREATE TABLE uptime (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    seen_at INTEGER NOT NULL,
    downtime INTEGER NOT NULL
) STRICT;

-- After an outage, a player who was warned of a deadline may need to be told the new one.
CREATE TRIGGER remind_after_outage AFTER UPDATE ON uptime WHEN new.downtime > old.downtime
BEGIN
    UPDATE games SET next_reminder = waiting_since WHERE time_up IS NOT NULL;
END;

DROP TRIGGER forget_channels_rules;
DROP VIEW erasing;  -- with its triggers

-- Inserting here erases a channel's games, and saves any notice of that, in one quick statement.
-- With no `player`, it is the host or the bot erasing, and all else of the channel goes too.
CREATE VIEW erasing AS SELECT game, channel, player, text, at, ping FROM notices;

CREATE TRIGGER erase INSTEAD OF INSERT ON erasing
BEGIN
    DELETE FROM outbox WHERE game IN (SELECT id FROM games WHERE channel = new.channel);
    UPDATE games SET erased = TRUE, edition = edition + 1, channel = 'erased:' || id, server = NULL,
                     next_reminder = NULL, computer_to_play = FALSE, deadline = NULL,
                     timers = NULL, time_up = NULL
    WHERE channel = new.channel;
    DELETE FROM reminders WHERE channel = new.channel;
    DELETE FROM long_requests WHERE channel = new.channel;
    DELETE FROM refused_posts WHERE channel = new.channel;
    UPDATE fixtures SET channel = NULL WHERE channel = new.channel;
    UPDATE threads SET thread = NULL WHERE thread = new.channel;

    DELETE FROM leagues WHERE channel = new.channel AND new.player IS NULL;
    DELETE FROM challenges WHERE channel = new.channel AND new.player IS NULL;
    DELETE FROM threads WHERE channel = new.channel AND new.player IS NULL;
    DELETE FROM saved
    WHERE owner = 'channel ' || new.channel AND shelf = 'rules' AND new.player IS NULL;

    -- The channel's row stays while there is anything to erase when the channel is deleted.
    DELETE FROM channels WHERE id = new.channel
        AND NOT EXISTS (SELECT 1 FROM leagues WHERE channel = new.channel)
        AND NOT EXISTS (SELECT 1 FROM challenges WHERE channel = new.channel)
        AND NOT EXISTS (SELECT 1 FROM threads WHERE channel = new.channel);

    DELETE FROM notices WHERE channel = new.channel AND new.text IS NULL;
    INSERT INTO notices
    SELECT new.game, new.channel, new.player, new.text, new.at, new.ping WHERE new.text IS NOT NULL;
END;

-- Set-up had no reminders, and a league game's could be turned off. Look at each game on Discord
-- again. One that turns out to wait on nobody is left alone after that.
UPDATE games SET waiting_since = (
    SELECT at FROM entries WHERE game = games.id AND version = games.version)
WHERE waiting_since IS NULL AND players IS NOT NULL AND channel NOT GLOB '*[^0-9]*';

UPDATE games SET next_reminder = waiting_since
WHERE next_reminder IS NULL AND players IS NOT NULL AND channel NOT GLOB '*[^0-9]*';

DROP VIEW recording;  -- with its trigger

-- What each of an entry's dice was for, as a JSON list.
ALTER TABLE entries ADD COLUMN rolls TEXT NOT NULL DEFAULT '[]';

-- Whether the order came from a private panel. Older entries stay in their bulletins.
ALTER TABLE entries ADD COLUMN from_panel INTEGER NOT NULL DEFAULT TRUE;

CREATE VIEW recording AS
SELECT e.*, g.channel, g.number, g.server, g.seed, g.waiting_since, g.computer_to_play,
       g.edition, g.players, g.deadline, g.timers, g.time_up, FALSE AS to_show,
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

    UPDATE games SET deadline = new.deadline WHERE id = new.game AND deadline IS NOT new.deadline;

    UPDATE games SET players = new.players WHERE id = new.game AND players IS NOT new.players;

    UPDATE games SET waiting_since = new.waiting_since, next_reminder = new.waiting_since
    WHERE id = new.game AND waiting_since IS NOT new.waiting_since;

    UPDATE games SET timers = new.timers, time_up = new.time_up, next_reminder = new.waiting_since
    WHERE id = new.game AND timers IS NOT new.timers;

    INSERT INTO entries
    VALUES (new.game, new.version, new.basis, new.cause, new.at, new.player, new.given, new.dice,
            new.by_hand, new.events, new.rolls, new.from_panel);

    INSERT INTO states SELECT new.game, new.version, new.state
    WHERE new.state IS NOT
        (SELECT state FROM states WHERE game = new.game ORDER BY version DESC LIMIT 1);

    UPDATE outbox SET held = FALSE WHERE game = new.game AND held;
    INSERT INTO outbox (game, version) SELECT new.game, new.version WHERE new.to_show;

    INSERT INTO using_channel VALUES (new.channel, new.server, NULL);
END;

-- The bulletins that play has moved on from. One is edited again if an order in it is undone.
CREATE TABLE closed_bulletins (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    message INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    first INTEGER NOT NULL,
    head INTEGER NOT NULL,
    after_game INTEGER NOT NULL,
    last INTEGER NOT NULL,  -- the version of its last entry
    PRIMARY KEY (game, message)
) STRICT, WITHOUT ROWID;

-- The messages that say that a request waits for Allow. Each is edited when that stops being true.
CREATE TABLE request_messages (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    message INTEGER NOT NULL,
    request INTEGER NOT NULL,
    first INTEGER NOT NULL,  -- the versions of the entries that it shows
    last INTEGER NOT NULL,
    checked INTEGER NOT NULL,  -- the game's version when the request was last looked for
    PRIMARY KEY (game, message)
) STRICT, WITHOUT ROWID;

-- 'minor', 'solid' or 'massacre', for a land battle that was won on points.
ALTER TABLE fixtures ADD COLUMN win_size TEXT;

DROP TRIGGER fixture_played;
CREATE TRIGGER fixture_played AFTER INSERT ON entries
WHEN EXISTS (SELECT 1 FROM fixtures WHERE game = new.game AND outcome IS NULL)
BEGIN
    UPDATE fixtures
    SET outcome = ifnull(json_extract(value, '$.result.winner'), 'draw'), how = 'played',
        win_size = json_extract(value, '$.result.size')
    FROM json_each(new.events)
    WHERE game = new.game AND json_extract(value, '$.type') = 'GameEnded';
END;

-- These functions are in bot/store/old_formats.py.
UPDATE states SET state = state_from_format_2(
    state, (SELECT CAST(events AS BLOB) FROM entries WHERE game = states.game AND version = 1));
UPDATE entries SET events = ifnull(events_from_format_2(CAST(events AS BLOB)), events);
UPDATE saved SET body = saved_army_from_format_2(body) WHERE shelf = 'army';

-- They belong to buttons of an earlier version.
DELETE FROM long_requests;
