-- With a bank of time: the mover's seconds at the start of this turn, and the other side's.
ALTER TABLE matches ADD COLUMN bank REAL;
ALTER TABLE matches ADD COLUMN other_bank REAL;

-- When to ask before playing: 'never', 'losing' or 'every-turn'.
ALTER TABLE users ADD COLUMN confirm TEXT NOT NULL DEFAULT 'never';

-- "If this position arises, play this turn." line is the game's steps that were planned to reach it.
CREATE TABLE prepared_replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    game INTEGER NOT NULL,
    position TEXT NOT NULL,
    line TEXT NOT NULL,
    turn TEXT NOT NULL,
    UNIQUE (match_id, user_id, game, position)
);
CREATE INDEX prepared_replies_user ON prepared_replies (user_id);

CREATE TRIGGER matches_ended_replies AFTER UPDATE OF status ON matches BEGIN
    DELETE FROM prepared_replies WHERE match_id = new.id;
END;
