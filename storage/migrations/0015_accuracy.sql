-- How well a person played each reviewed game of their matches, from 0 to 100.
CREATE TABLE accuracies (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    game INTEGER NOT NULL,
    accuracy INTEGER NOT NULL,
    PRIMARY KEY (user_id, match_id, game)
) WITHOUT ROWID;
CREATE INDEX accuracies_match ON accuracies (match_id);
