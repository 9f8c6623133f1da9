-- A day is the number of UTC days since 1970.

-- streak is the run of daily puzzles that ended on streak_day.
CREATE TABLE solvers (
    user_id INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    rating INTEGER NOT NULL,
    rated_puzzles INTEGER NOT NULL,
    dailies INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    streak_day INTEGER NOT NULL,
    best_streak INTEGER NOT NULL
);

-- Who is in a chat's puzzle table: those who opened a puzzle there.
CREATE TABLE chat_solvers (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;
CREATE INDEX chat_solvers_user ON chat_solvers (user_id);

CREATE TABLE puzzle_attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    puzzle_id INTEGER NOT NULL,
    -- NULL for practice.
    day INTEGER,
    rated INTEGER NOT NULL,
    -- Both sides' steps since the puzzle's start, as digits.
    steps TEXT NOT NULL DEFAULT '',
    misses INTEGER NOT NULL DEFAULT 0,
    stage TEXT NOT NULL DEFAULT 'solving'
        CHECK (stage IN ('solving', 'missed', 'solved', 'failed')),
    version INTEGER NOT NULL DEFAULT 0,
    rating_change INTEGER
);
CREATE UNIQUE INDEX puzzle_attempts_day ON puzzle_attempts (user_id, day);

CREATE TABLE puzzle_posts (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    -- NULL while the daily post is off.
    due_at REAL,
    posted_day INTEGER NOT NULL DEFAULT 0,
    -- Set before a send and cleared after it, so a value left here means "it may have arrived".
    sending_since REAL
);
CREATE INDEX puzzle_posts_due ON puzzle_posts (due_at) WHERE due_at IS NOT NULL;
