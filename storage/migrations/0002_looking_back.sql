-- Running totals for /stats, so that it is as quick after 100,000 matches as after ten.
-- Triggers keep them in step with results, inside the transaction that ends a match.

-- level is the computer's, or 0 against a person.
CREATE TABLE tallies (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    level INTEGER NOT NULL,
    termination TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id, level, termination)
) WITHOUT ROWID;
CREATE INDEX tallies_chat ON tallies (chat_id);

-- Against people. run counts wins in a row, or losses in a row if it is negative.
CREATE TABLE win_streaks (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    run INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id)
) WITHOUT ROWID;
CREATE INDEX win_streaks_chat ON win_streaks (chat_id);

CREATE TABLE rivalries (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    opponent_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id, opponent_id)
) WITHOUT ROWID;
CREATE INDEX rivalries_most_played ON rivalries (user_id, chat_id, wins + losses DESC);
CREATE INDEX rivalries_opponent ON rivalries (opponent_id);
CREATE INDEX rivalries_chat ON rivalries (chat_id);

CREATE TRIGGER results_tally AFTER INSERT ON results BEGIN
    INSERT INTO tallies
    VALUES (new.user_id, new.chat_id, coalesce(new.level, 0), new.termination, new.won, NOT new.won)
    ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses;

    INSERT INTO win_streaks
    SELECT new.user_id, new.chat_id, iif(new.won, 1, -1), new.won WHERE new.level IS NULL
    ON CONFLICT DO UPDATE SET
        run = iif(new.won, max(run, 0) + 1, min(run, 0) - 1),
        best = max(best, iif(new.won, max(run, 0) + 1, 0));

    INSERT INTO rivalries
    SELECT new.user_id, new.chat_id, new.opponent_id, new.won, NOT new.won
    WHERE new.opponent_id IS NOT NULL
    ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses;
END;

CREATE INDEX results_rated ON results (user_id, chat_id, ended_at, rating)
WHERE rating IS NOT NULL;

-- Matches that a person brought with /import. Only they can open them.
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    -- One match in the record format, with no header but the players' names and the rules.
    record TEXT NOT NULL,
    imported_at REAL NOT NULL
);
CREATE INDEX imports_user ON imports (user_id);

-- The engine's verdict on one game, as JSON. game counts from 1.
CREATE TABLE reviews (
    match_id INTEGER REFERENCES matches ON DELETE CASCADE,
    import_id INTEGER REFERENCES imports ON DELETE CASCADE,
    game INTEGER NOT NULL,
    verdicts TEXT NOT NULL,
    CHECK ((match_id IS NULL) != (import_id IS NULL))
);
CREATE UNIQUE INDEX reviews_match ON reviews (match_id, game) WHERE match_id IS NOT NULL;
CREATE UNIQUE INDEX reviews_import ON reviews (import_id, game) WHERE import_id IS NOT NULL;
