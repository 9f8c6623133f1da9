PRAGMA application_id = 1347637059;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    reachable INTEGER NOT NULL,
    challenger_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    opponent_id INTEGER REFERENCES users ON DELETE CASCADE,
    first TEXT NOT NULL,
    pitch TEXT NOT NULL,
    goal INTEGER NOT NULL,
    crossing INTEGER NOT NULL,
    series TEXT NOT NULL,
    pace TEXT NOT NULL,
    rated INTEGER NOT NULL,
    thread INTEGER NOT NULL,
    rematch_of INTEGER UNIQUE,
    created_at REAL NOT NULL,
    expires_at REAL NOT NULL
);
INSERT INTO "challenges" VALUES(4,1456074443980800021,1456074443980800023,1456074451530547242,1,1456074443980800026,NULL,'random','8x10',2,1,'single','slow',1,0,NULL,1767225601.8,1767312001.8);
CREATE TABLE chat_solvers (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;
INSERT INTO "chat_solvers" VALUES(1456074443980800021,1456074443980800024);
CREATE TABLE chats (
    id INTEGER PRIMARY KEY,
    is_server INTEGER NOT NULL,
    installed INTEGER NOT NULL,
    locale TEXT NOT NULL,
    language TEXT,
    look TEXT NOT NULL DEFAULT 'green',
    channels TEXT NOT NULL DEFAULT '[]',
    pitch TEXT NOT NULL DEFAULT '8x10',
    goal INTEGER NOT NULL DEFAULT 2,
    crossing INTEGER NOT NULL DEFAULT 1,
    series TEXT NOT NULL DEFAULT 'single',
    pace TEXT NOT NULL DEFAULT 'normal',
    removed_at REAL
);
INSERT INTO "chats" VALUES(1456074443980800021,1,1,'en-US',NULL,'green','[]','8x10',2,1,'single','normal',NULL);
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    seed INTEGER,
    out INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, user_id)
);
INSERT INTO "entrants" VALUES(1,1,1456074443980800024,1,0);
INSERT INTO "entrants" VALUES(2,1,1456074443980800025,4,0);
INSERT INTO "entrants" VALUES(3,1,1456074451530547269,2,0);
INSERT INTO "entrants" VALUES(4,1,1456074451530547270,3,0);
CREATE TABLE fixtures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round INTEGER NOT NULL,
    slot INTEGER NOT NULL,
    first INTEGER,
    second INTEGER,
    decision TEXT,
    winner INTEGER,
    -- The player who said "ready" first.
    ready INTEGER,
    deadline REAL NOT NULL,
    match_id INTEGER REFERENCES matches ON DELETE SET NULL,
    message_id INTEGER,
    -- The call to its players: 'owed', 'posted', 'stale', or 'closed' once it needs no more edits.
    notice TEXT NOT NULL,
    UNIQUE (tournament_id, round, slot)
);
INSERT INTO "fixtures" VALUES(1,1,1,0,4,1,'played',4,4,1767226201.8,5,1456074451530547282,'closed');
INSERT INTO "fixtures" VALUES(2,1,1,1,3,2,NULL,NULL,NULL,1767226201.8,NULL,1456074451530547283,'posted');
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    -- One match in the record format, with no header but the players' names and the rules.
    record TEXT NOT NULL,
    imported_at REAL NOT NULL
);
INSERT INTO "imports" VALUES(1,1456074443980800024,'[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "-"]
[Black "?"]
[White "Żaneta"]
[Result "*"]

1. 0 0 2. 0 0 *

',1767225601.8);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    reachable INTEGER NOT NULL,
    -- NULL is the computer's side, or a person who asked to be forgotten.
    first_id INTEGER REFERENCES users ON DELETE SET NULL,
    second_id INTEGER REFERENCES users ON DELETE SET NULL,
    computer TEXT,
    level INTEGER,
    pitch TEXT NOT NULL,
    goal INTEGER NOT NULL,
    crossing INTEGER NOT NULL,
    series TEXT NOT NULL,
    pace TEXT NOT NULL,
    rated INTEGER NOT NULL,
    capped INTEGER NOT NULL DEFAULT 0,
    tournament INTEGER NOT NULL DEFAULT 0,
    challenge_id INTEGER,
    rematch_of INTEGER,
    -- Digits, with a slash between the games of a series.
    moves TEXT NOT NULL DEFAULT '',
    version INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'playing' CHECK (status IN ('playing', 'finished', 'void')),
    winner TEXT,
    termination TEXT,
    first_rating INTEGER,
    first_change INTEGER,
    second_rating INTEGER,
    second_change INTEGER,
    takeback TEXT,
    takeback_declined INTEGER NOT NULL DEFAULT 0,
    -- NULL while the computer owes a reply, and once the match is over.
    deadline REAL,
    alarm TEXT,
    alarm_at REAL,
    -- Whether the message shows this version: 'owed', 'shown', or 'lost' if it cannot be edited.
    board TEXT NOT NULL DEFAULT 'owed',
    board_game INTEGER NOT NULL DEFAULT 1,
    started_at REAL NOT NULL,
    ended_at REAL
);
INSERT INTO "matches" VALUES(1,1456074443980800021,1456074443980800023,1456074443980800028,1,1456074443980800024,1456074443980800025,NULL,NULL,'8x10',2,1,'single','normal',1,0,0,1,NULL,'000017',6,'finished','first','goal',1579,79,1421,-79,NULL,0,NULL,NULL,NULL,'owed',1,1767225600.0,1767225600.0);
INSERT INTO "matches" VALUES(2,1456074443980800021,1456074443980800023,1456074451530547221,1,1456074443980800024,1456074443980800025,NULL,NULL,'8x10',2,1,'best-of-3-keep-lines','daily',1,0,0,2,NULL,'000017/',6,'playing',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1767312001.8,'warning',1767301201.8,'owed',2,1767225601.8,NULL);
INSERT INTO "matches" VALUES(3,1456074443980800021,1456074443980800023,1456074451530547225,1,1456074443980800026,1456074443980800020,NULL,NULL,'10x14',4,0,'single','normal',0,0,0,3,NULL,'02',3,'finished','second','resignation',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,'owed',1,1767225601.8,1767225601.8);
INSERT INTO "matches" VALUES(4,1456074443980800021,1456074443980800023,1456074451530547236,1,1456074443980800024,NULL,'second',2,'8x10',2,1,'single','slow',0,0,0,NULL,NULL,'05',2,'playing',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1767484801.8,'deadline',1767484801.8,'owed',1,1767225601.8,NULL);
INSERT INTO "matches" VALUES(5,1456074443980800021,1456074443980800023,1456074451530547282,1,1456074443980800025,1456074443980800024,NULL,NULL,'8x10',2,1,'single','normal',1,0,1,NULL,NULL,'000017',6,'finished','first','goal',1512,91,1488,-91,NULL,0,NULL,NULL,NULL,'owed',1,1767225601.8,1767225601.8);
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "meta" VALUES('clocks resumed','1767225600.0');
INSERT INTO "meta" VALUES('commands','1ade924c71d3fb155e0f87d9e2e48c3e562cdde77eb2ea70b307edb85a1540d4');
CREATE TABLE puzzle_attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    puzzle_id INTEGER NOT NULL,
    -- NULL for practice.
    day INTEGER,
    rated INTEGER NOT NULL,
    -- Both sides' steps since the puzzle's start, as digits.
    steps TEXT NOT NULL DEFAULT '',
    misses INTEGER NOT NULL DEFAULT 0,
    stage TEXT NOT NULL DEFAULT 'solving'
        CHECK (stage IN ('solving', 'missed', 'solved', 'failed')),
    version INTEGER NOT NULL DEFAULT 0,
    rating_change INTEGER
);
INSERT INTO "puzzle_attempts" VALUES(1,1456074443980800024,410,20454,1,'2216661017',0,'solved',7,81);
CREATE TABLE puzzle_posts (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    -- NULL while the daily post is off.
    due_at REAL,
    posted_day INTEGER NOT NULL DEFAULT 0,
    -- Set before a send and cleared after it, so a value left here means "it may have arrived".
    sending_since REAL
);
INSERT INTO "puzzle_posts" VALUES(1456074443980800021,1456074443980800023,1767312000.0,20454,NULL);
CREATE TABLE results (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    opponent_id INTEGER REFERENCES users ON DELETE SET NULL,
    level INTEGER,
    won INTEGER NOT NULL,
    termination TEXT NOT NULL,
    -- After the match, if it was rated.
    rating INTEGER,
    ended_at REAL NOT NULL,
    PRIMARY KEY (match_id, user_id)
) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,1456074443980800024,1456074443980800021,1456074443980800025,NULL,1,'goal',1579,1767225600.0);
INSERT INTO "results" VALUES(1,1456074443980800025,1456074443980800021,1456074443980800024,NULL,0,'goal',1421,1767225600.0);
INSERT INTO "results" VALUES(3,1456074443980800020,1456074443980800021,1456074443980800026,NULL,1,'resignation',NULL,1767225601.8);
INSERT INTO "results" VALUES(3,1456074443980800026,1456074443980800021,1456074443980800020,NULL,0,'resignation',NULL,1767225601.8);
INSERT INTO "results" VALUES(5,1456074443980800024,1456074443980800021,1456074443980800025,NULL,0,'goal',1488,1767225601.8);
INSERT INTO "results" VALUES(5,1456074443980800025,1456074443980800021,1456074443980800024,NULL,1,'goal',1512,1767225601.8);
CREATE TABLE reviews (
    match_id INTEGER REFERENCES matches ON DELETE CASCADE,
    import_id INTEGER REFERENCES imports ON DELETE CASCADE,
    game INTEGER NOT NULL,
    verdicts TEXT NOT NULL,
    CHECK ((match_id IS NULL) != (import_id IS NULL))
);
INSERT INTO "reviews" VALUES(1,NULL,1,'[{"chance_before": 0.5, "win_chance": 0.502, "best": "0", "label": null, "had_win_in": null, "allowed_win_in": null}, {"chance_before": 0.498, "win_chance": 0.498, "best": "6", "label": null, "had_win_in": null, "allowed_win_in": null}, {"chance_before": 0.502, "win_chance": 0.503, "best": "3", "label": null, "had_win_in": null, "allowed_win_in": null}, {"chance_before": 0.497, "win_chance": 0.0, "best": "5", "label": "blunder", "had_win_in": null, "allowed_win_in": 1}, {"chance_before": 1.0, "win_chance": 1.0, "best": "17", "label": null, "had_win_in": 1, "allowed_win_in": null}]');
CREATE TABLE rivalries (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    opponent_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id, opponent_id)
) WITHOUT ROWID;
INSERT INTO "rivalries" VALUES(1456074443980800020,1456074443980800021,1456074443980800026,1,0);
INSERT INTO "rivalries" VALUES(1456074443980800024,1456074443980800021,1456074443980800025,1,1);
INSERT INTO "rivalries" VALUES(1456074443980800025,1456074443980800021,1456074443980800024,1,1);
INSERT INTO "rivalries" VALUES(1456074443980800026,1456074443980800021,1456074443980800020,0,1);
CREATE TABLE solvers (
    user_id INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    rating INTEGER NOT NULL,
    rated_puzzles INTEGER NOT NULL,
    dailies INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    streak_day INTEGER NOT NULL,
    best_streak INTEGER NOT NULL
);
INSERT INTO "solvers" VALUES(1456074443980800024,1081,1,1,1,20454,1);
CREATE TABLE standings (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    month INTEGER NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    points REAL NOT NULL,
    deviation REAL NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (chat_id, month, user_id)
) WITHOUT ROWID;
INSERT INTO "standings" VALUES(1456074443980800021,0,1456074443980800024,1.48752276477763280132e+03,2.35204538237982774262e+02,1,1);
INSERT INTO "standings" VALUES(1456074443980800021,0,1456074443980800025,1.51247723522236719867e+03,2.35204538237982774262e+02,1,1);
INSERT INTO "standings" VALUES(1456074443980800021,202601,1456074443980800024,-12.0,0.0,1,1);
INSERT INTO "standings" VALUES(1456074443980800021,202601,1456074443980800025,12.0,0.0,1,1);
CREATE TABLE tallies (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    level INTEGER NOT NULL,
    termination TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id, level, termination)
) WITHOUT ROWID;
INSERT INTO "tallies" VALUES(1456074443980800020,1456074443980800021,0,'resignation',1,0);
INSERT INTO "tallies" VALUES(1456074443980800024,1456074443980800021,0,'goal',1,1);
INSERT INTO "tallies" VALUES(1456074443980800025,1456074443980800021,0,'goal',1,1);
INSERT INTO "tallies" VALUES(1456074443980800026,1456074443980800021,0,'resignation',0,1);
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    reachable INTEGER NOT NULL,
    organiser_id INTEGER REFERENCES users ON DELETE SET NULL,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    pitch TEXT NOT NULL,
    goal INTEGER NOT NULL,
    crossing INTEGER NOT NULL,
    series TEXT NOT NULL,
    pace TEXT NOT NULL,
    rated INTEGER NOT NULL,
    stage TEXT NOT NULL DEFAULT 'open' CHECK (stage IN ('open', 'running', 'finished', 'cancelled')),
    champion_id INTEGER REFERENCES users ON DELETE SET NULL,
    version INTEGER NOT NULL DEFAULT 0,
    -- The version that its message shows.
    shown INTEGER NOT NULL DEFAULT 0,
    announced INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL
);
INSERT INTO "tournaments" VALUES(1,1456074443980800021,1456074443980800023,1456074451530547268,1,1456074443980800026,'Puchar','knockout','8x10',2,1,'single','normal',1,'running',NULL,9,9,0,1767225601.8);
CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    reminders INTEGER NOT NULL DEFAULT 1,
    text_board INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "users" VALUES(1456074443980800020,1,0);
INSERT INTO "users" VALUES(1456074443980800024,1,0);
INSERT INTO "users" VALUES(1456074443980800025,1,0);
INSERT INTO "users" VALUES(1456074443980800026,1,0);
INSERT INTO "users" VALUES(1456074451530547269,1,0);
INSERT INTO "users" VALUES(1456074451530547270,1,0);
CREATE TABLE win_streaks (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    run INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id)
) WITHOUT ROWID;
INSERT INTO "win_streaks" VALUES(1456074443980800020,1456074443980800021,1,1);
INSERT INTO "win_streaks" VALUES(1456074443980800024,1456074443980800021,-1,1);
INSERT INTO "win_streaks" VALUES(1456074443980800025,1456074443980800021,1,1);
INSERT INTO "win_streaks" VALUES(1456074443980800026,1456074443980800021,-1,0);
CREATE INDEX chats_removed ON chats (removed_at) WHERE removed_at IS NOT NULL;
CREATE INDEX challenges_expiry ON challenges (expires_at);
CREATE INDEX challenges_challenger ON challenges (challenger_id);
CREATE INDEX matches_chat ON matches (chat_id);
CREATE INDEX matches_first ON matches (first_id, status, started_at);
CREATE INDEX matches_second ON matches (second_id, status, started_at);
CREATE INDEX matches_playing ON matches (channel_id) WHERE status = 'playing';
CREATE INDEX matches_alarm ON matches (alarm_at) WHERE alarm_at IS NOT NULL;
CREATE INDEX matches_unshown ON matches (board, channel_id) WHERE board != 'shown';
CREATE UNIQUE INDEX matches_challenge ON matches (challenge_id) WHERE challenge_id IS NOT NULL;
CREATE UNIQUE INDEX matches_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX results_user ON results (user_id, ended_at);
CREATE INDEX results_user_chat ON results (user_id, chat_id, ended_at);
CREATE INDEX results_opponent ON results (opponent_id, user_id);
CREATE INDEX standings_rank ON standings (chat_id, month, points DESC, user_id);
CREATE INDEX standings_user ON standings (user_id);
CREATE INDEX tallies_chat ON tallies (chat_id);
CREATE INDEX win_streaks_chat ON win_streaks (chat_id);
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
CREATE INDEX imports_user ON imports (user_id);
CREATE UNIQUE INDEX reviews_match ON reviews (match_id, game) WHERE match_id IS NOT NULL;
CREATE UNIQUE INDEX reviews_import ON reviews (import_id, game) WHERE import_id IS NOT NULL;
CREATE INDEX chat_solvers_user ON chat_solvers (user_id);
CREATE UNIQUE INDEX puzzle_attempts_day ON puzzle_attempts (user_id, day);
CREATE INDEX puzzle_posts_due ON puzzle_posts (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tournaments_chat ON tournaments (chat_id);
CREATE INDEX tournaments_organiser ON tournaments (organiser_id);
CREATE INDEX tournaments_champion ON tournaments (champion_id, chat_id);
CREATE INDEX tournaments_active ON tournaments (id)
WHERE stage IN ('open', 'running') OR shown < version;
CREATE INDEX entrants_user ON entrants (user_id);
CREATE INDEX fixtures_match ON fixtures (match_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('challenges',4);
INSERT INTO "sqlite_sequence" VALUES('matches',5);
INSERT INTO "sqlite_sequence" VALUES('imports',1);
INSERT INTO "sqlite_sequence" VALUES('puzzle_attempts',1);
INSERT INTO "sqlite_sequence" VALUES('tournaments',1);
INSERT INTO "sqlite_sequence" VALUES('fixtures',2);
COMMIT;
