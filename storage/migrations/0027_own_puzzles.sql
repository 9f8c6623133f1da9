-- Each reviewed game that a person played alone on their side.
CREATE TABLE reviewed_games (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    game INTEGER NOT NULL,
    -- The kind of each of their mistakes, with spaces between. NULL until they are looked for.
    mistakes TEXT,
    PRIMARY KEY (user_id, match_id, game)
) WITHOUT ROWID;
CREATE INDEX reviewed_games_match ON reviewed_games (match_id);

INSERT INTO reviewed_games (user_id, match_id, game)
SELECT user_id, r.match_id, game FROM reviews r CROSS JOIN seats s ON s.match_id = r.match_id
WHERE r.match_id IS NOT NULL AND kind = 'person' AND user_id IS NOT NULL;

CREATE TRIGGER reviews_for_their_players AFTER INSERT ON reviews BEGIN
    INSERT INTO reviewed_games (user_id, match_id, game)
    SELECT user_id, match_id, new.game FROM seats s
    WHERE match_id = new.match_id AND kind = 'person' AND user_id IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM reviewed_games
        WHERE user_id = s.user_id AND match_id = new.match_id AND game = new.game
    );
END;

-- A person's mistake as a puzzle. Steps are digits, turned so that the person attacks up.
CREATE TABLE own_puzzles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    game INTEGER NOT NULL,
    -- The same for a position and its mirror image.
    position TEXT NOT NULL,
    start TEXT NOT NULL,
    moves TEXT NOT NULL,
    solution TEXT NOT NULL,
    mistake TEXT NOT NULL,
    played TEXT NOT NULL,
    turned INTEGER NOT NULL,
    -- 0 until it is failed, and NULL once it is solved.
    due_at REAL DEFAULT 0
);
CREATE UNIQUE INDEX own_puzzles_position ON own_puzzles (user_id, position);
CREATE INDEX own_puzzles_match ON own_puzzles (match_id);

-- An attempt at one of these has the puzzle_id 0. Only the latest is kept.
ALTER TABLE puzzle_attempts ADD COLUMN own_id INTEGER REFERENCES own_puzzles ON DELETE CASCADE;
CREATE UNIQUE INDEX puzzle_attempts_own ON puzzle_attempts (own_id) WHERE own_id IS NOT NULL;
