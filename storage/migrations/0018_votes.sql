-- A proposal's place among those of its turn, from 0. It gives the letter, which never changes.
ALTER TABLE proposals ADD COLUMN number INTEGER NOT NULL DEFAULT 0;
-- Those that somebody backs come first, since their letters are on a board.
UPDATE proposals SET number = ranked.number FROM (
    SELECT id, row_number() OVER (
        PARTITION BY match_id
        ORDER BY NOT EXISTS (SELECT 1 FROM members WHERE match_id = p.match_id AND backs = p.id), id
    ) - 1 AS number FROM proposals p
) AS ranked WHERE ranked.id = proposals.id;

-- How a match's latest vote ended.
CREATE TABLE closed_votes (
    match_id INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    side TEXT NOT NULL,
    number INTEGER NOT NULL,
    path TEXT NOT NULL,
    votes INTEGER NOT NULL,
    all_votes INTEGER NOT NULL
);
