-- From first_day on, the daily puzzles go round the book's first `size`, beginning after the first
-- `skipped`. A row is added when the book has grown, for a day that nobody has seen yet.
CREATE TABLE puzzle_rotations (
    first_day INTEGER PRIMARY KEY,
    skipped INTEGER NOT NULL,
    size INTEGER NOT NULL
);

-- How far a person's first try moved a puzzle's rating.
CREATE TABLE first_tries (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    puzzle_id INTEGER NOT NULL,
    shift REAL NOT NULL,
    PRIMARY KEY (user_id, puzzle_id)
) WITHOUT ROWID;

-- The sums of first_tries. A puzzle's rating is the book's plus its shift.
CREATE TABLE puzzle_shifts (
    puzzle_id INTEGER PRIMARY KEY,
    shift REAL NOT NULL,
    tries INTEGER NOT NULL
);

CREATE TRIGGER first_tries_added AFTER INSERT ON first_tries BEGIN
    INSERT INTO puzzle_shifts VALUES (new.puzzle_id, new.shift, 1)
    ON CONFLICT (puzzle_id) DO UPDATE SET shift = shift + new.shift, tries = tries + 1;
END;

-- Otherwise someone could be forgotten, and move the same puzzle again and again.
CREATE TRIGGER first_tries_forgotten AFTER DELETE ON first_tries BEGIN
    UPDATE puzzle_shifts SET shift = shift - old.shift, tries = tries - 1
    WHERE puzzle_id = old.puzzle_id;
END;

-- The chats in which an attempt's result was posted.
CREATE TABLE puzzle_shares (
    attempt_id INTEGER NOT NULL REFERENCES puzzle_attempts ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    PRIMARY KEY (attempt_id, chat_id)
) WITHOUT ROWID;
CREATE INDEX puzzle_shares_chat ON puzzle_shares (chat_id);
