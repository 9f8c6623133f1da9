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
CREATE INDEX tournaments_chat ON tournaments (chat_id);
CREATE INDEX tournaments_organiser ON tournaments (organiser_id);
CREATE INDEX tournaments_champion ON tournaments (champion_id, chat_id);
CREATE INDEX tournaments_active ON tournaments (id)
WHERE stage IN ('open', 'running') OR shown < version;

-- A forgotten person keeps their seed, so that everyone else's results stand.
CREATE TABLE entrants (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    seed INTEGER,
    out INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, user_id)
);
CREATE INDEX entrants_user ON entrants (user_id);

-- first, second and winner are seeds.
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
CREATE INDEX fixtures_match ON fixtures (match_id);
