-- A league's length as it was first set. Extending it moves only ends_at.
ALTER TABLE tournaments ADD COLUMN days INTEGER;
-- When a league's latest news fell due, which news was last posted, and when that was first tried.
ALTER TABLE tournaments ADD COLUMN news_at REAL NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN posted_news_at REAL NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN news_tried_at REAL;

-- A row means that this player has tried to play this league fixture.
CREATE TABLE calls (
    fixture_id INTEGER NOT NULL REFERENCES fixtures ON DELETE CASCADE,
    seed INTEGER NOT NULL,
    tried_at REAL NOT NULL,
    -- Until then, the opponent can start the match.
    free_until REAL NOT NULL,
    -- When the opponent was last called, and how often since they were last free themselves.
    called_at REAL NOT NULL,
    unanswered INTEGER NOT NULL,
    PRIMARY KEY (fixture_id, seed)
) WITHOUT ROWID;
