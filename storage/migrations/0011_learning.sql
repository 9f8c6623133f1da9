-- The lessons of /learn that a person has passed, by name.
CREATE TABLE lessons_passed (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    PRIMARY KEY (user_id, lesson)
) WITHOUT ROWID;

-- A server has had its hello if it added the bot no later than this.
ALTER TABLE chats ADD COLUMN greeted_until REAL NOT NULL DEFAULT 0;
UPDATE chats SET greeted_until = strftime('%s', 'now') WHERE installed;

-- The daily post comes that many minutes after midnight, on the clocks of that time zone.
ALTER TABLE puzzle_posts ADD COLUMN minute INTEGER NOT NULL DEFAULT 0;
ALTER TABLE puzzle_posts ADD COLUMN zone TEXT NOT NULL DEFAULT 'UTC';

-- The daily puzzles that count for a streak. It goes on if the next is solved before keeps_until.
CREATE TABLE streak_days (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    day INTEGER NOT NULL,
    solved_at REAL NOT NULL,
    keeps_until REAL NOT NULL,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;
CREATE INDEX streak_days_kept ON streak_days (keeps_until);

-- The hour of an earlier solution is unknown, so it is given the last second of its day.
WITH RECURSIVE run (user_id, day, earlier) AS (
    SELECT user_id, streak_day, streak - 1 FROM solvers WHERE streak > 0
    UNION ALL
    SELECT user_id, day - 1, earlier - 1 FROM run WHERE earlier > 0
)
INSERT INTO streak_days
SELECT user_id, day, (day + 1) * 86400 - 1, (day + 1) * 86400 - 1 + 36 * 3600 FROM run;
