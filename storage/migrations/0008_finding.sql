-- A challenge made by /find has a scope: 'here' or 'anywhere'.
ALTER TABLE challenges ADD COLUMN scope TEXT;
CREATE INDEX challenges_open ON challenges (pace) WHERE opponent_id IS NULL;
CREATE INDEX challenges_chat ON challenges (chat_id);

-- A match across two chats has a board for each side, and its pool is 0: the whole bot's ladder.
-- That ladder's standings belong to a chat with the id 0, which is added with the first of them.
-- No message can pass between the chats, so a rematch is asked for on the match itself.
ALTER TABLE matches ADD COLUMN rematch_asked_by TEXT;
ALTER TABLE matches ADD COLUMN rematch_asked_at REAL;

-- What strangers know a person as.
ALTER TABLE users ADD COLUMN nickname TEXT;
CREATE UNIQUE INDEX users_nickname ON users (nickname) WHERE nickname IS NOT NULL;
-- Who may challenge them: 'anyone', 'rivals' or 'nobody'.
ALTER TABLE users ADD COLUMN challengers TEXT NOT NULL DEFAULT 'anyone';

CREATE TABLE blocks (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    blocked_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (user_id, blocked_id)
) WITHOUT ROWID;
CREATE INDEX blocks_blocked ON blocks (blocked_id);

-- Challenges in a row that the opponent has neither accepted nor declined.
CREATE TABLE unanswered (
    challenger_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    opponent_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    count INTEGER NOT NULL,
    last_at REAL NOT NULL,
    PRIMARY KEY (challenger_id, opponent_id)
) WITHOUT ROWID;
CREATE INDEX unanswered_opponent ON unanswered (opponent_id);

ALTER TABLE chats ADD COLUMN anywhere INTEGER NOT NULL DEFAULT 1;
-- The role that is pinged when someone is waiting, at most once in role_minutes.
ALTER TABLE chats ADD COLUMN role_id INTEGER;
ALTER TABLE chats ADD COLUMN role_minutes INTEGER NOT NULL DEFAULT 60;
ALTER TABLE chats ADD COLUMN role_pinged_at REAL NOT NULL DEFAULT 0;
-- Whether the manager who named it may hand it out, so that people may take it by a button.
ALTER TABLE chats ADD COLUMN role_is_open INTEGER NOT NULL DEFAULT 0;
