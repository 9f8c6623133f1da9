-- The one lobby of a server that keeps itself up to date.
CREATE TABLE lobbies (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    -- A digest of what the message shows, or NULL if that is not certain.
    shown TEXT
);
