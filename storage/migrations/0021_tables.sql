-- A table is in the order of its points alone.
DROP INDEX standings_rank;
DROP INDEX standings_one_beaten;
DROP INDEX standings_other_beaten;
ALTER TABLE standings DROP COLUMN beaten;
ALTER TABLE standings DROP COLUMN one_beaten_id;
ALTER TABLE standings DROP COLUMN other_beaten_id;
CREATE INDEX standings_rank ON standings (chat_id, month, points DESC, user_id, played_at);

-- The net points that a player has had from one opponent, as JSON by the month of standings. An
-- opponent who is forgotten has their serial number in former.
CREATE TABLE gains (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    opponent_id INTEGER REFERENCES users ON DELETE SET NULL,
    former INTEGER,
    points TEXT NOT NULL,
    UNIQUE (user_id, chat_id, opponent_id)
);
CREATE INDEX gains_chat ON gains (chat_id);
CREATE INDEX gains_opponent ON gains (opponent_id);

-- The limit on gains under which a match was rated. Those from before this schema had none.
ALTER TABLE ledger ADD COLUMN gain_limit INTEGER;
-- 'rating' or 'season', if that limit held back what the win added there.
ALTER TABLE seats ADD COLUMN limited TEXT;
-- The forgotten person whom this newcomer stands for in their opponent's gains.
ALTER TABLE seats ADD COLUMN stands_for INTEGER;

DROP TRIGGER users_forgotten_on_ladders;
CREATE TRIGGER users_forgotten_on_ladders BEFORE DELETE ON users
WHEN EXISTS (SELECT 1 FROM seats WHERE user_id = old.id) BEGIN
    INSERT INTO former_players (last_match) SELECT max(id) FROM matches;
    UPDATE seats SET former = (SELECT max(id) FROM former_players) WHERE user_id = old.id;
    UPDATE resets SET former = (SELECT max(id) FROM former_players) WHERE user_id = old.id;
    UPDATE gains SET former = (SELECT max(id) FROM former_players) WHERE opponent_id = old.id;
    UPDATE recounts SET version = version + 1 WHERE chat_id IN (
        SELECT chat_id FROM tallies WHERE user_id = old.id
        UNION SELECT chat_id FROM gains WHERE opponent_id = old.id
    );
END;

-- Equal players share a title, and a season's role.
ALTER TABLE entrants ADD COLUMN champion INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET champion = 1
WHERE (tournament_id, user_id) IN (SELECT id, champion_id FROM tournaments);
DROP INDEX tournaments_champion;
ALTER TABLE tournaments DROP COLUMN champion_id;

CREATE TABLE season_champions (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (chat_id, number, user_id)
) WITHOUT ROWID;
CREATE INDEX season_champions_user ON season_champions (user_id, chat_id);
INSERT INTO season_champions
SELECT chat_id, number, champion_id FROM seasons WHERE champion_id IS NOT NULL;
DROP INDEX seasons_champion;
ALTER TABLE seasons DROP COLUMN champion_id;

-- Whether its champions are named. A void or an undone reset in the season takes that back.
ALTER TABLE seasons ADD COLUMN crowned INTEGER NOT NULL DEFAULT 0;
UPDATE seasons SET crowned = 1
WHERE closed AND (due_at IS NULL OR sending_since IS NOT NULL)
AND chat_id NOT IN (SELECT chat_id FROM recounts);
CREATE INDEX seasons_uncrowned ON seasons (chat_id) WHERE closed AND NOT crowned;

-- Those to whom the bot has given season_plans.given_role_id.
CREATE TABLE role_holders (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;
CREATE INDEX role_holders_user ON role_holders (user_id);
INSERT INTO role_holders SELECT chat_id, holder_id FROM season_plans WHERE holder_id IS NOT NULL;
DROP INDEX season_plans_holder;
ALTER TABLE season_plans DROP COLUMN holder_id;
