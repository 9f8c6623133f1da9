PRAGMA application_id = 1347637059;
PRAGMA user_version = 15;
BEGIN TRANSACTION;
CREATE TABLE accuracies (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    game INTEGER NOT NULL,
    accuracy INTEGER NOT NULL,
    PRIMARY KEY (user_id, match_id, game)
) WITHOUT ROWID;
CREATE TABLE admin_log (
    id INTEGER PRIMARY KEY,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    act TEXT NOT NULL,
    made_at REAL NOT NULL,
    manager_id INTEGER REFERENCES users ON DELETE SET NULL,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    number INTEGER
);
CREATE TABLE auto_levels (
    user_id INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    strength INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    best_beaten INTEGER
);
CREATE TABLE bars (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    fingerprint BLOB NOT NULL,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    PRIMARY KEY (chat_id, fingerprint)
) WITHOUT ROWID;
CREATE TABLE blocks (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    blocked_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (user_id, blocked_id)
) WITHOUT ROWID;
CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,
    reachable INTEGER NOT NULL,
    private_thread INTEGER NOT NULL DEFAULT 0,
    -- The side that plays from it, or NULL if both do.
    side TEXT,
    language TEXT NOT NULL,
    look TEXT NOT NULL,
    -- The game of a series that the message shows.
    game INTEGER NOT NULL DEFAULT 1,
    -- 'shown', 'behind' the match, or 'lost': behind, and its message cannot be edited.
    state TEXT NOT NULL DEFAULT 'behind'
);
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
, private_thread INTEGER NOT NULL DEFAULT 0, first_message_id INTEGER NOT NULL DEFAULT 0, scope TEXT);
CREATE TABLE chat_records (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    level INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (chat_id, level)
) WITHOUT ROWID;
CREATE TABLE chat_solvers (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;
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
, anywhere INTEGER NOT NULL DEFAULT 1, role_id INTEGER, role_minutes INTEGER NOT NULL DEFAULT 60, role_pinged_at REAL NOT NULL DEFAULT 0, role_is_open INTEGER NOT NULL DEFAULT 0, greeted_until REAL NOT NULL DEFAULT 0);
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    seed INTEGER,
    out INTEGER NOT NULL DEFAULT 0, resting INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, user_id)
);
CREATE TABLE first_tries (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    puzzle_id INTEGER NOT NULL,
    shift REAL NOT NULL,
    PRIMARY KEY (user_id, puzzle_id)
) WITHOUT ROWID;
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
    notice TEXT NOT NULL, thread_channel_id INTEGER,
    UNIQUE (tournament_id, round, slot)
);
CREATE TABLE former_players (id INTEGER PRIMARY KEY, last_match INTEGER NOT NULL);
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    -- One match in the record format, with no header but the players' names and the rules.
    record TEXT NOT NULL,
    imported_at REAL NOT NULL
);
CREATE TABLE ledger (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    line INTEGER NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    season INTEGER,
    PRIMARY KEY (chat_id, line)
) WITHOUT ROWID;
CREATE TABLE lessons_passed (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    lesson TEXT NOT NULL,
    PRIMARY KEY (user_id, lesson)
) WITHOUT ROWID;
CREATE TABLE lineup_members (
    id INTEGER PRIMARY KEY,
    lineup_id INTEGER NOT NULL REFERENCES lineups ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    side TEXT NOT NULL,
    UNIQUE (lineup_id, user_id)
);
CREATE TABLE lineups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    organiser_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    first_message_id INTEGER NOT NULL,
    mode TEXT NOT NULL,
    pitch TEXT NOT NULL,
    goal INTEGER NOT NULL,
    crossing INTEGER NOT NULL,
    series TEXT NOT NULL,
    pace TEXT NOT NULL,
    expires_at REAL NOT NULL
);
CREATE TABLE lobbies (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    -- A digest of what the message shows, or NULL if that is not certain.
    shown TEXT
);
CREATE TABLE "matches" (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pitch TEXT NOT NULL,
    goal INTEGER NOT NULL,
    crossing INTEGER NOT NULL,
    series TEXT NOT NULL,
    pace TEXT NOT NULL,
    -- The ladder that it is rated in: a chat's id, or NULL if it is unrated.
    pool INTEGER,
    -- It would be rated, but its players had reached their daily limit.
    capped INTEGER NOT NULL DEFAULT 0,
    tournament_id INTEGER REFERENCES tournaments ON DELETE SET NULL,
    challenge_id INTEGER,
    rematch_of INTEGER,
    first_message_id INTEGER NOT NULL DEFAULT 0,
    -- Digits, with a slash between the games of a series.
    moves TEXT NOT NULL DEFAULT '',
    version INTEGER NOT NULL DEFAULT 0,
    status TEXT NOT NULL DEFAULT 'playing' CHECK (status IN ('playing', 'finished', 'void')),
    winner TEXT,
    termination TEXT,
    -- The side that asked for a takeback in this position, and the version at which it asked.
    takeback TEXT,
    takeback_version INTEGER,
    takeback_declined INTEGER NOT NULL DEFAULT 0,
    -- NULL on the computer's turn, and once the match is over.
    deadline REAL,
    alarm TEXT,
    alarm_at REAL,
    started_at REAL NOT NULL,
    ended_at REAL
, bank REAL, other_bank REAL, team_mode TEXT, rematch_asked_by TEXT, rematch_asked_at REAL, annulled INTEGER NOT NULL DEFAULT 0, strength INTEGER, next_strength INTEGER, kick_off TEXT, given_steps INTEGER);
CREATE TABLE members (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    side TEXT NOT NULL,
    -- In a relay, the lowest of a side moves next.
    queue INTEGER NOT NULL,
    -- A copy of the match's status, so that an index finds a person's running matches.
    playing INTEGER NOT NULL DEFAULT 1,
    -- Their one vote: the last proposal that they backed, and the number of its turn.
    backs INTEGER,
    voted_at_turn INTEGER,
    resigned_at_turn INTEGER,
    -- How many of the team's turns were theirs.
    played INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, user_id)
) WITHOUT ROWID;
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE names (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, chat_id)
) WITHOUT ROWID;
CREATE TABLE notices (
    board_id INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    kind TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (board_id, kind)
) WITHOUT ROWID;
CREATE TABLE prepared_replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    game INTEGER NOT NULL,
    position TEXT NOT NULL,
    line TEXT NOT NULL,
    turn TEXT NOT NULL,
    UNIQUE (match_id, user_id, game, position)
);
CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    position TEXT NOT NULL,
    path TEXT NOT NULL,
    proposer_id INTEGER REFERENCES users ON DELETE SET NULL,
    -- The seconds on the clock at the turn's first vote. Time that is given back to the clock
    -- after an outage thus moves the end of the vote too.
    time_left REAL NOT NULL,
    UNIQUE (match_id, position)
);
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
CREATE TABLE puzzle_posts (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    -- NULL while the daily post is off.
    due_at REAL,
    posted_day INTEGER NOT NULL DEFAULT 0,
    -- Set before a send and cleared after it, so a value left here means "it may have arrived".
    sending_since REAL
, minute INTEGER NOT NULL DEFAULT 0, zone TEXT NOT NULL DEFAULT 'UTC');
CREATE TABLE puzzle_rotations (
    first_day INTEGER PRIMARY KEY,
    skipped INTEGER NOT NULL,
    size INTEGER NOT NULL
);
CREATE TABLE puzzle_shares (
    attempt_id INTEGER NOT NULL REFERENCES puzzle_attempts ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    PRIMARY KEY (attempt_id, chat_id)
) WITHOUT ROWID;
CREATE TABLE puzzle_shifts (
    puzzle_id INTEGER PRIMARY KEY,
    shift REAL NOT NULL,
    tries INTEGER NOT NULL
);
CREATE TABLE recounts (
    chat_id INTEGER PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
    version INTEGER NOT NULL DEFAULT 1
);
CREATE TABLE removals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    official_id INTEGER REFERENCES users ON DELETE SET NULL,
    announced INTEGER NOT NULL DEFAULT 0
);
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
CREATE TABLE reviews (
    match_id INTEGER REFERENCES matches ON DELETE CASCADE,
    import_id INTEGER REFERENCES imports ON DELETE CASCADE,
    game INTEGER NOT NULL,
    verdicts TEXT NOT NULL,
    CHECK ((match_id IS NULL) != (import_id IS NULL))
);
CREATE TABLE rivalries (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    opponent_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id, opponent_id)
) WITHOUT ROWID;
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
CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    side TEXT NOT NULL,
    -- 'person' has a user_id, 'computer' has a level, and 'forgotten' has neither.
    kind TEXT NOT NULL,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    level INTEGER,
    -- A copy of the match's status, so that an index finds a person's running matches.
    playing INTEGER NOT NULL DEFAULT 1,
    -- After the match, if it was rated.
    rating INTEGER,
    rating_change INTEGER, former INTEGER,
    PRIMARY KEY (match_id, side)
) WITHOUT ROWID;
CREATE TABLE solvers (
    user_id INTEGER PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    rating INTEGER NOT NULL,
    rated_puzzles INTEGER NOT NULL,
    dailies INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    streak_day INTEGER NOT NULL,
    best_streak INTEGER NOT NULL
);
CREATE TABLE stale_streaks (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (chat_id, user_id)
) WITHOUT ROWID;
CREATE TABLE standings (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    month INTEGER NOT NULL,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    points REAL NOT NULL,
    deviation REAL NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL, beaten INTEGER NOT NULL DEFAULT 1, one_beaten_id INTEGER REFERENCES users ON DELETE SET NULL, other_beaten_id INTEGER REFERENCES users ON DELETE SET NULL, played_at REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (chat_id, month, user_id)
) WITHOUT ROWID;
CREATE TABLE streak_days (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    day INTEGER NOT NULL,
    solved_at REAL NOT NULL,
    keeps_until REAL NOT NULL,
    PRIMARY KEY (user_id, day)
) WITHOUT ROWID;
CREATE TABLE tallies (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    level INTEGER NOT NULL,
    termination TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id, level, termination)
) WITHOUT ROWID;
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
, private_thread INTEGER NOT NULL DEFAULT 0, first_message_id INTEGER NOT NULL DEFAULT 0, starts_at REAL, zone TEXT, weekly INTEGER NOT NULL DEFAULT 0, idle_weeks INTEGER NOT NULL DEFAULT 0, minutes INTEGER, ends_at REAL, timed_from REAL NOT NULL DEFAULT 0, time_is_up INTEGER NOT NULL DEFAULT 0, may_thread INTEGER NOT NULL DEFAULT 0, thread_channel_id INTEGER, shown_at REAL NOT NULL DEFAULT 0, cancelled_by INTEGER REFERENCES users ON DELETE SET NULL);
CREATE TABLE unanswered (
    challenger_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    opponent_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    count INTEGER NOT NULL,
    last_at REAL NOT NULL,
    PRIMARY KEY (challenger_id, opponent_id)
) WITHOUT ROWID;
CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    reminders INTEGER NOT NULL DEFAULT 1,
    text_board INTEGER NOT NULL DEFAULT 0
, confirm TEXT NOT NULL DEFAULT 'never', nickname TEXT, challengers TEXT NOT NULL DEFAULT 'anyone');
CREATE TABLE win_streaks (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    run INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (user_id, chat_id)
) WITHOUT ROWID;
-- The rows go here, before the triggers.
CREATE INDEX chats_removed ON chats (removed_at) WHERE removed_at IS NOT NULL;
CREATE INDEX challenges_expiry ON challenges (expires_at);
CREATE INDEX challenges_challenger ON challenges (challenger_id);
CREATE INDEX results_user ON results (user_id, ended_at);
CREATE INDEX results_user_chat ON results (user_id, chat_id, ended_at);
CREATE INDEX results_opponent ON results (opponent_id, user_id);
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
CREATE INDEX names_chat ON names (chat_id);
CREATE INDEX matches_playing ON matches (id) WHERE status = 'playing';
CREATE INDEX matches_alarm ON matches (alarm_at) WHERE alarm_at IS NOT NULL;
CREATE INDEX matches_tournament ON matches (tournament_id) WHERE tournament_id IS NOT NULL;
CREATE UNIQUE INDEX matches_challenge ON matches (challenge_id) WHERE challenge_id IS NOT NULL;
CREATE UNIQUE INDEX matches_rematch ON matches (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX seats_user ON seats (user_id, playing);
CREATE INDEX boards_match ON boards (match_id);
CREATE INDEX boards_chat ON boards (chat_id);
CREATE INDEX boards_unshown ON boards (state, channel_id) WHERE state != 'shown';
CREATE TRIGGER matches_changed AFTER UPDATE OF version ON matches BEGIN
    UPDATE boards SET state = 'behind' WHERE match_id = new.id AND state != 'behind';
END;
CREATE TRIGGER matches_ended AFTER UPDATE OF status ON matches BEGIN
    UPDATE seats SET playing = new.status = 'playing' WHERE match_id = new.id;
END;
CREATE TRIGGER users_forgotten BEFORE DELETE ON users BEGIN
    UPDATE seats SET kind = 'forgotten' WHERE user_id = old.id;
END;
CREATE INDEX prepared_replies_user ON prepared_replies (user_id);
CREATE TRIGGER matches_ended_replies AFTER UPDATE OF status ON matches BEGIN
    DELETE FROM prepared_replies WHERE match_id = new.id;
END;
CREATE INDEX members_user ON members (user_id, playing);
CREATE INDEX proposals_proposer ON proposals (proposer_id);
CREATE TRIGGER matches_ended_teams AFTER UPDATE OF status ON matches
WHEN new.team_mode IS NOT NULL BEGIN
    UPDATE members SET playing = 0, backs = NULL WHERE match_id = new.id;
    DELETE FROM proposals WHERE match_id = new.id;
END;
CREATE INDEX lineups_chat ON lineups (chat_id);
CREATE INDEX lineups_organiser ON lineups (organiser_id);
CREATE INDEX lineups_expiry ON lineups (expires_at);
CREATE INDEX lineup_members_user ON lineup_members (user_id);
CREATE INDEX challenges_open ON challenges (pace) WHERE opponent_id IS NULL;
CREATE INDEX challenges_chat ON challenges (chat_id);
CREATE UNIQUE INDEX users_nickname ON users (nickname) WHERE nickname IS NOT NULL;
CREATE INDEX blocks_blocked ON blocks (blocked_id);
CREATE INDEX unanswered_opponent ON unanswered (opponent_id);
CREATE INDEX tournaments_cancelled_by ON tournaments (cancelled_by);
CREATE INDEX removals_tournament ON removals (tournament_id);
CREATE INDEX removals_user ON removals (user_id);
CREATE INDEX removals_official ON removals (official_id);
CREATE INDEX streak_days_kept ON streak_days (keeps_until);
CREATE INDEX ledger_match ON ledger (match_id);
CREATE INDEX standings_rank
ON standings (chat_id, month, beaten DESC, points DESC, user_id, played_at);
CREATE INDEX standings_one_beaten ON standings (one_beaten_id) WHERE one_beaten_id IS NOT NULL;
CREATE INDEX standings_other_beaten ON standings (other_beaten_id)
WHERE other_beaten_id IS NOT NULL;
CREATE INDEX resets_chat ON resets (chat_id);
CREATE INDEX resets_user ON resets (user_id);
CREATE TRIGGER users_forgotten_on_ladders BEFORE DELETE ON users
WHEN EXISTS (SELECT 1 FROM seats WHERE user_id = old.id) BEGIN
    INSERT INTO former_players (last_match) SELECT max(id) FROM matches;
    UPDATE seats SET former = (SELECT max(id) FROM former_players) WHERE user_id = old.id;
    UPDATE resets SET former = (SELECT max(id) FROM former_players) WHERE user_id = old.id;
    UPDATE recounts SET version = version + 1
    WHERE chat_id IN (SELECT chat_id FROM tallies WHERE user_id = old.id);
END;
CREATE INDEX season_plans_holder ON season_plans (holder_id);
CREATE INDEX seasons_due ON seasons (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX seasons_champion ON seasons (champion_id, chat_id);
CREATE INDEX bars_user ON bars (user_id);
CREATE INDEX admin_log_chat ON admin_log (chat_id);
CREATE INDEX admin_log_manager ON admin_log (manager_id);
CREATE INDEX admin_log_user ON admin_log (user_id);
CREATE TRIGGER first_tries_added AFTER INSERT ON first_tries BEGIN
    INSERT INTO puzzle_shifts VALUES (new.puzzle_id, new.shift, 1)
    ON CONFLICT (puzzle_id) DO UPDATE SET shift = shift + new.shift, tries = tries + 1;
END;
CREATE TRIGGER first_tries_forgotten AFTER DELETE ON first_tries BEGIN
    UPDATE puzzle_shifts SET shift = shift - old.shift, tries = tries - 1
    WHERE puzzle_id = old.puzzle_id;
END;
CREATE INDEX puzzle_shares_chat ON puzzle_shares (chat_id);
CREATE INDEX accuracies_match ON accuracies (match_id);
COMMIT;
