-- A person's secret way into one room of the touch board. Only a hash of the secret is kept.
CREATE TABLE links (
    digest BLOB PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    rights TEXT NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    name TEXT NOT NULL,
    language TEXT NOT NULL,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    reachable INTEGER NOT NULL,
    private_thread INTEGER NOT NULL,
    locale TEXT NOT NULL,
    interaction_id INTEGER NOT NULL,
    expires_at REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX links_user ON links (user_id, interaction_id);
CREATE INDEX links_chat ON links (chat_id);
CREATE INDEX links_expiry ON links (expires_at);
