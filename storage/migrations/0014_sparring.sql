-- Where the computer's seat has no level, it plays at this strength, in tenths of a level.
ALTER TABLE matches ADD COLUMN strength INTEGER;
-- The person's auto level after the match, if its result moved that.
ALTER TABLE matches ADD COLUMN next_strength INTEGER;
-- A match that is played on from another game: the position at that game's kick-off, and how many
-- of the first steps in moves were given.
ALTER TABLE matches ADD COLUMN kick_off TEXT;
ALTER TABLE matches ADD COLUMN given_steps INTEGER;

-- The strength of a person's next match at the auto level, and the highest that they have beaten.
CREATE TABLE auto_levels (
    user_id INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    strength INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    best_beaten INTEGER
);
