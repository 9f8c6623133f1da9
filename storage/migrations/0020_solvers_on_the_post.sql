ALTER TABLE users ADD COLUMN on_daily_post INTEGER NOT NULL DEFAULT 1;

-- Where the newest post stands, and how many changes it has yet to show.
ALTER TABLE puzzle_posts ADD COLUMN message_channel_id INTEGER;
ALTER TABLE puzzle_posts ADD COLUMN message_id INTEGER;
ALTER TABLE puzzle_posts ADD COLUMN changes INTEGER NOT NULL DEFAULT 0;

-- The days that count for a chat's streak: one of its solvers solved that day's puzzle.
CREATE TABLE chat_streak_days (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    day INTEGER NOT NULL,
    PRIMARY KEY (chat_id, day)
) WITHOUT ROWID;
INSERT OR IGNORE INTO chat_streak_days
SELECT chat_id, day FROM chat_solvers JOIN streak_days USING (user_id);
