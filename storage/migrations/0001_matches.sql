-- Times are Unix seconds. Every user id references users, and every chat id references chats,
-- so that deleting one row forgets a person or a server everywhere.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    reminders INTEGER NOT NULL DEFAULT 1,
    text_board INTEGER NOT NULL DEFAULT 0
);

-- A server (by its id) or a private chat (by its channel's id).
CREATE TABLE chats (
    id INTEGER PRIMARY KEY,
    is_server INTEGER NOT NULL,
    installed INTEGER NOT NULL,
    locale TEXT NOT NULL,
    language TEXT,
    look TEXT NOT NULL DEFAULT 'green',
    channels TEXT NOT NULL DEFAULT '[]',
    pitch TEXT NOT NULL DEFAULT '8x10',
    goal INTEGER NOT NULL DEFAULT 2,
    crossing INTEGER NOT NULL DEFAULT 1,
    series TEXT NOT NULL DEFAULT 'single',
    pace TEXT NOT NULL DEFAULT 'normal',
    removed_at REAL
);
CREATE INDEX chats_removed ON chats (removed_at) WHERE removed_at IS NOT NULL;

-- AUTOINCREMENT: ids live on in buttons, so they are never used twice.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    reachable INTEGER NOT NULL,
    challenger_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    opponent_id INTEGER REFERENCES users ON DELETE CASCADE,
    first TEXT NOT NULL,
    pitch TEXT NOT NULL,
    goal INTEGER NOT NULL,
    crossing INTEGER NOT NULL,
    series TEXT NOT NULL,
    pace TEXT NOT NULL,
    rated INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    rematch_of INTEGER UNIQUE,
    created_at REAL NOT NULL,
    expires_at REAL NOT NULL
);
CREATE INDEX challenges_expiry ON challenges (expires_at);
CREATE INDEX challenges_challenger ON challenges (challenger_id);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    reachable INTEGER NOT NULL,
    -- NULL is the computer's side, or a person who asked to be forgotten.
    first_id INTEGER REFERENCES users ON DELETE SET NULL,
    second_id INTEGER REFERENCES users ON DELETE SET NULL,
    computer TEXT,
    level INTEGER,
    pitch TEXT NOT NULL,
    goal INTEGER NOT NULL,
    crossing INTEGER NOT NULL,
    series TEXT NOT NULL,
    pace TEXT NOT NULL,
    rated INTEGER NOT NULL,
    capped INTEGER NOT NULL DEFAULT 0,
    tournament INTEGER NOT NULL DEFAULT 0,
    challenge_id INTEGER,
    rematch_of INTEGER,
    -- Digits, with a slash between the games of a series.
    moves TEXT NOT NULL DEFAULT '',
    version INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'playing' CHECK (status IN ('playing', 'finished', 'void')),
    winner TEXT,
    termination TEXT,
    first_rating INTEGER,
    first_change INTEGER,
    second_rating INTEGER,
    second_change INTEGER,
    takeback TEXT,
    takeback_declined INTEGER NOT NULL DEFAULT 0,
    -- NULL while the computer owes a reply, and once the match is over.
    deadline REAL,
    alarm TEXT,
    alarm_at REAL,
    -- Whether the message shows this version: 'owed', 'shown', or 'lost' if it cannot be edited.
    board TEXT NOT NULL DEFAULT 'owed',
    board_game INTEGER NOT NULL DEFAULT 1,
    started_at REAL NOT NULL,
    ended_at REAL
);
CREATE INDEX matches_chat ON matches (chat_id);
CREATE INDEX matches_first ON matches (first_id, status, started_at);
CREATE INDEX matches_second ON matches (second_id, status, started_at);
CREATE INDEX matches_playing ON matches (channel_id) WHERE status = 'playing';
CREATE INDEX matches_alarm ON matches (alarm_at) WHERE alarm_at IS NOT NULL;
CREATE INDEX matches_unshown ON matches (board, channel_id) WHERE board != 'shown';
CREATE UNIQUE INDEX matches_challenge ON matches (challenge_id) WHERE challenge_id IS NOT NULL;
CREATE UNIQUE INDEX matches_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;

-- One row for each person in each finished match. The key makes a second count impossible.
CREATE TABLE results (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    opponent_id INTEGER REFERENCES users ON DELETE SET NULL,
    level INTEGER,
    won INTEGER NOT NULL,
    termination TEXT NOT NULL,
    -- After the match, if it was rated.
    rating INTEGER,
    ended_at REAL NOT NULL,
    PRIMARY KEY (match_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_user ON results (user_id, ended_at);
CREATE INDEX results_user_chat ON results (user_id, chat_id, ended_at);
CREATE INDEX results_opponent ON results (opponent_id, user_id);

-- month is 0 for all time, where points is the rating. Otherwise it reads YYYYMM, and points is
-- the rating gained in that month.
CREATE TABLE standings (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    month INTEGER NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    points REAL NOT NULL,
    deviation REAL NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (chat_id, month, user_id)
) WITHOUT ROWID;
CREATE INDEX standings_rank ON standings (chat_id, month, points DESC, user_id);
CREATE INDEX standings_user ON standings (user_id);
