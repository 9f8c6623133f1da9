-- One row for each person in each void match. With results, they are all that /history lists.
CREATE TABLE voids (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    ended_at REAL NOT NULL,
    PRIMARY KEY (match_id, user_id)
) WITHOUT ROWID;
CREATE INDEX voids_user ON voids (user_id, ended_at);

INSERT INTO voids
SELECT id, user_id, ended_at FROM matches CROSS JOIN seats ON match_id = id
WHERE status = 'void' AND (annulled OR tournament_id IS NULL) AND user_id IS NOT NULL
UNION
SELECT id, user_id, ended_at FROM members CROSS JOIN matches ON id = match_id WHERE status = 'void';

-- Schema 4 kept no result of a tournament's match that was given up before both sides had moved.
CREATE TABLE forfeits AS
SELECT m.id, own.user_id, b.chat_id, other.user_id AS opponent_id, NULL AS level,
       own.side = winner AS won, termination, NULL AS rating, ended_at
FROM matches m INDEXED BY matches_tournament
CROSS JOIN boards b ON b.match_id = m.id
CROSS JOIN seats own ON own.match_id = m.id
CROSS JOIN seats other ON other.match_id = m.id AND other.side != own.side
WHERE tournament_id IS NOT NULL AND status = 'void' AND NOT annulled AND own.user_id IS NOT NULL
AND NOT EXISTS (SELECT 1 FROM results WHERE match_id = m.id);

INSERT INTO results SELECT * FROM forfeits;
INSERT OR IGNORE INTO stale_streaks SELECT chat_id, user_id FROM forfeits;
INSERT OR IGNORE INTO recounts (chat_id) SELECT chat_id FROM forfeits;
DROP TABLE forfeits;

-- Up to schema 15, leaving a tournament in the middle of a match was noted as a withdrawal, though
-- the match was won. That could cost the winner a knockout's title.
UPDATE fixtures SET decision = 'played'
WHERE decision = 'withdrawal'
AND winner = (
    SELECT iif(m.winner = 'first', first, second) FROM matches m
    WHERE m.id = match_id AND termination = 'resignation'
)
AND (SELECT format FROM tournaments WHERE id = tournament_id) != 'arena';

UPDATE tournaments SET champion_id = user_id, version = version + 1
FROM (
    SELECT f.tournament_id, user_id FROM fixtures f
    CROSS JOIN entrants e ON e.tournament_id = f.tournament_id AND seed = winner
    WHERE decision = 'played' AND NOT out AND user_id IS NOT NULL
    AND round = (SELECT max(round) FROM fixtures WHERE tournament_id = f.tournament_id)
)
WHERE id = tournament_id AND format = 'knockout' AND stage = 'finished' AND champion_id IS NULL;
