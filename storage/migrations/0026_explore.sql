-- A person's lines from one game. `lines` is a JSON object from each line's number to its turns,
-- and line 0 is the game's own. The match or import is where its review is found.
CREATE TABLE explorations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    kick_off TEXT NOT NULL,
    lines TEXT NOT NULL,
    match_id INTEGER REFERENCES matches ON DELETE SET NULL,
    import_id INTEGER REFERENCES imports ON DELETE SET NULL,
    game INTEGER NOT NULL,
    opened_at REAL NOT NULL
);
CREATE INDEX explorations_user ON explorations (user_id, opened_at);
CREATE INDEX explorations_match ON explorations (match_id);
CREATE INDEX explorations_import ON explorations (import_id);

CREATE TABLE shared_positions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    kick_off TEXT NOT NULL,
    moves TEXT NOT NULL
);
CREATE INDEX shared_positions_user ON shared_positions (user_id);
CREATE INDEX shared_positions_chat ON shared_positions (chat_id);

-- The game that a challenge's match goes on from, if it does.
ALTER TABLE challenges ADD COLUMN kick_off TEXT;
ALTER TABLE challenges ADD COLUMN moves TEXT;
ALTER TABLE expired_challenges ADD COLUMN kick_off TEXT;
ALTER TABLE expired_challenges ADD COLUMN moves TEXT;
