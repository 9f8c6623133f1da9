-- Offers that a person made while in a live match, knowing that a second one could follow.
-- `kind` is 'challenge', 'lineup', 'fixture' or 'rematch', and `number` is that thing's id.
CREATE TABLE offers (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    kind TEXT NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (user_id, kind, number)
) WITHOUT ROWID;

-- A block of someone who has since been forgotten. The fingerprint is a hash of both ids.
CREATE TABLE blocks_of_forgotten (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    fingerprint BLOB NOT NULL,
    PRIMARY KEY (user_id, fingerprint)
) WITHOUT ROWID;

-- Set if the removed person is forgotten, and kept only until the tournament is over.
ALTER TABLE removals ADD COLUMN fingerprint BLOB;
CREATE TRIGGER tournaments_over AFTER UPDATE OF stage ON tournaments
WHEN new.stage IN ('finished', 'cancelled') BEGIN
    UPDATE removals SET fingerprint = NULL WHERE tournament_id = new.id;
END;

-- A lineup from before schema 19 learns its place at the next click on it.
ALTER TABLE lineups ADD COLUMN channel_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lineups ADD COLUMN message_id INTEGER;
ALTER TABLE lineups ADD COLUMN reachable INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lineups ADD COLUMN private_thread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lineups ADD COLUMN rematch_of INTEGER REFERENCES matches ON DELETE SET NULL;
CREATE INDEX lineups_rematch ON lineups (rematch_of);

-- Who has left a team of a running match. They may come back, but only to that side.
CREATE TABLE leavers (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    side TEXT NOT NULL,
    PRIMARY KEY (match_id, user_id)
) WITHOUT ROWID;
CREATE INDEX leavers_user ON leavers (user_id);
CREATE TRIGGER matches_ended_leavers AFTER UPDATE OF status ON matches
WHEN new.team_mode IS NOT NULL BEGIN
    DELETE FROM leavers WHERE match_id = new.id;
END;

-- For /forget-me.
CREATE INDEX challenges_opponent ON challenges (opponent_id) WHERE opponent_id IS NOT NULL;

-- Offers from before schema 19 stand as they did.
INSERT INTO offers
SELECT challenger_id, 'challenge', id FROM challenges
UNION SELECT user_id, 'lineup', lineup_id FROM lineup_members
UNION SELECT user_id, 'fixture', f.id FROM fixtures f
JOIN entrants e ON e.tournament_id = f.tournament_id AND e.seed = f.ready
WHERE f.decision IS NULL AND f.match_id IS NULL AND user_id IS NOT NULL;
