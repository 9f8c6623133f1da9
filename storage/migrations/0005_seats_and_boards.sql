-- A match stands apart from its players (seats) and from the messages that show it (boards).
--
-- first_message_id is the lowest id that a message about the row can have. After a restore, an
-- older message can name the same number and mean something else.

CREATE TABLE new_matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pitch TEXT NOT NULL,
    goal INTEGER NOT NULL,
    crossing INTEGER NOT NULL,
    series TEXT NOT NULL,
    pace TEXT NOT NULL,
    -- The ladder that it is rated in: a chat's id, or NULL if it is unrated.
    pool INTEGER,
    -- It would be rated, but its players had reached their daily limit.
    capped INTEGER NOT NULL DEFAULT 0,
    tournament_id INTEGER REFERENCES tournaments ON DELETE SET NULL,
    challenge_id INTEGER,
    rematch_of INTEGER,
    first_message_id INTEGER NOT NULL DEFAULT 0,
    -- Digits, with a slash between the games of a series.
    moves TEXT NOT NULL DEFAULT '',
    version INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'playing' CHECK (status IN ('playing', 'finished', 'void')),
    winner TEXT,
    termination TEXT,
    -- The side that asked for a takeback in this position, and the version at which it asked.
    takeback TEXT,
    takeback_version INTEGER,
    takeback_declined INTEGER NOT NULL DEFAULT 0,
    -- NULL on the computer's turn, and once the match is over.
    deadline REAL,
    alarm TEXT,
    alarm_at REAL,
    started_at REAL NOT NULL,
    ended_at REAL
);

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    side TEXT NOT NULL,
    -- 'person' has a user_id, 'computer' has a level, and 'forgotten' has neither.
    kind TEXT NOT NULL,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    level INTEGER,
    -- A copy of the match's status, so that an index finds a person's running matches.
    playing INTEGER NOT NULL DEFAULT 1,
    -- After the match, if it was rated.
    rating INTEGER,
    rating_change INTEGER,
    PRIMARY KEY (match_id, side)
) WITHOUT ROWID;

CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    reachable INTEGER NOT NULL,
    private_thread INTEGER NOT NULL DEFAULT 0,
    -- The side that plays from it, or NULL if both do.
    side TEXT,
    language TEXT NOT NULL,
    look TEXT NOT NULL,
    -- The game of a series that the message shows.
    game INTEGER NOT NULL DEFAULT 1,
    -- 'shown', 'behind' the match, or 'lost': behind, and its message cannot be edited.
    state TEXT NOT NULL DEFAULT 'behind'
);

-- A message that stands beside a board until it is outdated.
CREATE TABLE notices (
    board_id INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    kind TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (board_id, kind)
) WITHOUT ROWID;

-- The display name that a person last had in a chat.
CREATE TABLE names (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, chat_id)
) WITHOUT ROWID;
CREATE INDEX names_chat ON names (chat_id);

INSERT INTO new_matches (
    id, pitch, goal, crossing, series, pace, pool, capped, tournament_id, challenge_id, rematch_of,
    moves, version, status, winner, termination, takeback, takeback_declined,
    deadline, alarm, alarm_at, started_at, ended_at
)
SELECT id, pitch, goal, crossing, series, pace, iif(rated, chat_id, NULL), capped,
       iif(tournament, (SELECT tournament_id FROM fixtures WHERE match_id = matches.id), NULL),
       challenge_id, rematch_of, moves, version, status, winner, termination,
       takeback, takeback_declined, deadline, alarm, alarm_at, started_at, ended_at
FROM matches ORDER BY id;

INSERT INTO seats
SELECT id, side,
       CASE WHEN computer = side THEN 'computer'
            WHEN iif(side = 'first', first_id, second_id) IS NULL THEN 'forgotten'
            ELSE 'person' END,
       iif(side = 'first', first_id, second_id), iif(computer = side, level, NULL),
       status = 'playing',
       iif(side = 'first', first_rating, second_rating),
       iif(side = 'first', first_change, second_change)
FROM matches CROSS JOIN (SELECT 'first' AS side UNION ALL SELECT 'second');

INSERT INTO boards (
    id, match_id, chat_id, channel_id, message_id, reachable, language, look, game, state
)
SELECT m.id, m.id, m.chat_id, m.channel_id, m.message_id, m.reachable,
       coalesce(c.language, c.locale), c.look, m.board_game,
       iif(m.board = 'owed', 'behind', m.board)
FROM matches m CROSS JOIN chats c ON c.id = m.chat_id;

-- The numbers of deleted matches stay used.
DELETE FROM sqlite_sequence WHERE name = 'new_matches';
INSERT INTO sqlite_sequence SELECT 'new_matches', seq FROM sqlite_sequence WHERE name = 'matches';
DROP TABLE matches;
ALTER TABLE new_matches RENAME TO matches;

CREATE INDEX matches_playing ON matches (id) WHERE status = 'playing';
CREATE INDEX matches_alarm ON matches (alarm_at) WHERE alarm_at IS NOT NULL;
CREATE INDEX matches_tournament ON matches (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE UNIQUE INDEX matches_challenge ON matches (challenge_id) WHERE challenge_id IS NOT NULL;
CREATE UNIQUE INDEX matches_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX seats_user ON seats (user_id, playing);
CREATE INDEX boards_match ON boards (match_id);
CREATE INDEX boards_chat ON boards (chat_id);
CREATE INDEX boards_unshown ON boards (state, channel_id) WHERE state != 'shown';

-- Triggers, so that a step is one statement and can share its commit with other matches' steps.
CREATE TRIGGER matches_changed AFTER UPDATE OF version ON matches BEGIN
    UPDATE boards SET state = 'behind' WHERE match_id = new.id AND state != 'behind';
END;

CREATE TRIGGER matches_ended AFTER UPDATE OF status ON matches BEGIN
    UPDATE seats SET playing = new.status = 'playing' WHERE match_id = new.id;
END;

CREATE TRIGGER users_forgotten BEFORE DELETE ON users BEGIN
    UPDATE seats SET kind = 'forgotten' WHERE user_id = old.id;
END;

ALTER TABLE challenges ADD COLUMN private_thread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN first_message_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN private_thread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN first_message_id INTEGER NOT NULL DEFAULT 0;
