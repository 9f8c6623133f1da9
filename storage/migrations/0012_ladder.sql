-- A negative month in standings is a season's number, and its points are that season's own rating.
-- beaten is how many different people the player has beaten there, counted as 1 to 3. Until it
-- is 3, the two ids say whom. played_at is the end of their last rated match.
ALTER TABLE standings ADD COLUMN beaten INTEGER NOT NULL DEFAULT 1;
ALTER TABLE standings ADD COLUMN one_beaten_id INTEGER REFERENCES users ON DELETE SET NULL;
ALTER TABLE standings ADD COLUMN other_beaten_id INTEGER REFERENCES users ON DELETE SET NULL;
ALTER TABLE standings ADD COLUMN played_at REAL NOT NULL DEFAULT 0;

-- Each ladder's matches, in the order in which they were rated. One that is voided keeps its line.
CREATE TABLE ledger (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    line INTEGER NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    season INTEGER,
    PRIMARY KEY (chat_id, line)
) WITHOUT ROWID;

INSERT INTO ledger
SELECT pool, row_number() OVER (PARTITION BY pool ORDER BY ended_at, id), id, NULL
FROM matches
WHERE status = 'finished' AND pool IN (SELECT id FROM chats)
AND EXISTS (SELECT 1 FROM seats WHERE match_id = id AND rating IS NOT NULL);
CREATE INDEX ledger_match ON ledger (match_id);

CREATE TABLE wins AS
SELECT DISTINCT pool, CAST(strftime('%Y%m', ended_at, 'unixepoch') AS INTEGER) AS period,
       won.user_id AS winner_id, lost.user_id AS loser_id
FROM matches
CROSS JOIN seats won ON won.match_id = id AND won.side = winner
CROSS JOIN seats lost ON lost.match_id = id AND lost.side != winner
WHERE won.rating IS NOT NULL AND won.user_id IS NOT NULL AND lost.user_id IS NOT NULL;

UPDATE standings
SET beaten = min(people, 3),
    one_beaten_id = iif(people < 3, lowest, NULL),
    other_beaten_id = iif(people = 2, highest, NULL)
FROM (
    SELECT pool, period, winner_id,
           count(*) AS people, min(loser_id) AS lowest, max(loser_id) AS highest
    FROM (SELECT * FROM wins UNION SELECT pool, 0, winner_id, loser_id FROM wins)
    GROUP BY pool, period, winner_id
)
WHERE chat_id = pool AND month = period AND user_id = winner_id;
DROP TABLE wins;

UPDATE standings SET played_at = coalesce(iif(
    chat_id = 0,
    (SELECT max(ended_at) FROM results r WHERE r.user_id = standings.user_id),
    (SELECT max(ended_at) FROM results r
     WHERE r.user_id = standings.user_id AND r.chat_id = standings.chat_id AND rating IS NOT NULL)
), 0) WHERE month = 0;

DROP INDEX standings_rank;
CREATE INDEX standings_rank
ON standings (chat_id, month, beaten DESC, points DESC, user_id, played_at);
CREATE INDEX standings_one_beaten ON standings (one_beaten_id) WHERE one_beaten_id IS NOT NULL;
CREATE INDEX standings_other_beaten ON standings (other_beaten_id)
WHERE other_beaten_id IS NOT NULL;

-- A manager ended it, or voided its result.
ALTER TABLE matches ADD COLUMN annulled INTEGER NOT NULL DEFAULT 0;

-- A forgotten person's seats share a serial number, so that their opponents' ratings can be worked
-- out again. last_match is the bot's newest match at the time.
CREATE TABLE former_players (id INTEGER PRIMARY KEY, last_match INTEGER NOT NULL);
ALTER TABLE seats ADD COLUMN former INTEGER;

-- After that line of the ledger, one player or the whole ladder starts afresh: for all time, and
-- in the month and the season that were running.
CREATE TABLE resets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    everyone INTEGER NOT NULL,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    former INTEGER,
    line INTEGER NOT NULL,
    season INTEGER,
    made_at REAL NOT NULL
);
CREATE INDEX resets_chat ON resets (chat_id);
CREATE INDEX resets_user ON resets (user_id);

-- The ladders that have to be worked out again. A new version makes that start over.
CREATE TABLE recounts (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    version INTEGER NOT NULL DEFAULT 1
);

CREATE TABLE stale_streaks (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;

CREATE TRIGGER users_forgotten_on_ladders BEFORE DELETE ON users
WHEN EXISTS (SELECT 1 FROM seats WHERE user_id = old.id) BEGIN
    INSERT INTO former_players (last_match) SELECT max(id) FROM matches;
    UPDATE seats SET former = (SELECT max(id) FROM former_players) WHERE user_id = old.id;
    UPDATE resets SET former = (SELECT max(id) FROM former_players) WHERE user_id = old.id;
    UPDATE recounts SET version = version + 1
    WHERE chat_id IN (SELECT chat_id FROM tallies WHERE user_id = old.id);
END;

-- months is 1 or 3, or 0 for no more seasons.
CREATE TABLE season_plans (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    months INTEGER NOT NULL DEFAULT 0,
    channel_id INTEGER,
    role_id INTEGER,
    -- The role that the bot last gave, and to whom.
    given_role_id INTEGER,
    holder_id INTEGER REFERENCES users ON DELETE SET NULL,
    -- Why the champion lacks the role, if they do.
    trouble TEXT
);
CREATE INDEX season_plans_holder ON season_plans (holder_id);

CREATE TABLE seasons (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    number INTEGER NOT NULL,
    starts_at REAL NOT NULL,
    ends_at REAL NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,
    champion_id INTEGER REFERENCES users ON DELETE SET NULL,
    -- When to close it, and then when to try its podium. NULL once that is done.
    due_at REAL,
    -- Set before the podium is sent, so a value here means "it may have arrived".
    sending_since REAL,
    PRIMARY KEY (chat_id, number)
) WITHOUT ROWID;
CREATE INDEX seasons_due ON seasons (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX seasons_champion ON seasons (champion_id, chat_id);

-- fingerprint is a hash of the chat's id and the person's, so that /forget-me lifts no bar.
CREATE TABLE bars (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    fingerprint BLOB NOT NULL,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    PRIMARY KEY (chat_id, fingerprint)
) WITHOUT ROWID;
CREATE INDEX bars_user ON bars (user_id);

-- number is a match's, if the act was about one. The bot's own acts have no manager.
CREATE TABLE admin_log (
    id INTEGER PRIMARY KEY,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    act TEXT NOT NULL,
    made_at REAL NOT NULL,
    manager_id INTEGER REFERENCES users ON DELETE SET NULL,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    number INTEGER
);
CREATE INDEX admin_log_chat ON admin_log (chat_id);
CREATE INDEX admin_log_manager ON admin_log (manager_id);
CREATE INDEX admin_log_user ON admin_log (user_id);
