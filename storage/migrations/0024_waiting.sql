-- Whether a manager chose the chat's pace. One that was left at normal counts as not chosen.
ALTER TABLE chats ADD COLUMN pace_chosen INTEGER NOT NULL DEFAULT 0;
UPDATE chats SET pace_chosen = 1 WHERE pace != 'normal';

-- Nobody chose its pace, so that depends on how soon it is accepted.
ALTER TABLE challenges ADD COLUMN any_pace INTEGER NOT NULL DEFAULT 0;

-- Each is kept for a while with the number that it had, so that it can be sent back.
CREATE TABLE expired_challenges (
    id INTEGER PRIMARY KEY,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    reachable INTEGER NOT NULL,
    private_thread INTEGER NOT NULL,
    challenger_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    opponent_id INTEGER REFERENCES users ON DELETE CASCADE,
    first TEXT NOT NULL,
    pitch TEXT NOT NULL,
    goal INTEGER NOT NULL,
    crossing INTEGER NOT NULL,
    series TEXT NOT NULL,
    pace TEXT NOT NULL,
    any_pace INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    rematch_of INTEGER,
    first_message_id INTEGER NOT NULL,
    scope TEXT,
    created_at REAL NOT NULL,
    expires_at REAL NOT NULL
);
CREATE INDEX expired_challenges_expiry ON expired_challenges (expires_at);
CREATE INDEX expired_challenges_chat ON expired_challenges (chat_id);
CREATE INDEX expired_challenges_challenger ON expired_challenges (challenger_id);
CREATE INDEX expired_challenges_opponent ON expired_challenges (opponent_id);

-- The side that has offered to finish a live match later.
ALTER TABLE matches ADD COLUMN later_asked_by TEXT;
