-- 'vote' or 'relay' if a seat is a 'team', and otherwise NULL.
ALTER TABLE matches ADD COLUMN team_mode TEXT;

-- A turn's number counts the complete turns before it, over all the games of its match.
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
CREATE INDEX members_user ON members (user_id, playing);

-- Only those of the turn that is being voted on. Paths to the same position are one proposal.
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
CREATE INDEX proposals_proposer ON proposals (proposer_id);

CREATE TRIGGER matches_ended_teams AFTER UPDATE OF status ON matches
WHEN new.team_mode IS NOT NULL BEGIN
    UPDATE members SET playing = 0, backs = NULL WHERE match_id = new.id;
    DELETE FROM proposals WHERE match_id = new.id;
END;

-- A chat's record against each level of the computer.
CREATE TABLE chat_records (
    chat_id INTEGER NOT NULL REFERENCES chats ON DELETE CASCADE,
    level INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (chat_id, level)
) WITHOUT ROWID;

-- Two teams that are still being formed.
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
CREATE INDEX lineups_chat ON lineups (chat_id);
CREATE INDEX lineups_organiser ON lineups (organiser_id);
CREATE INDEX lineups_expiry ON lineups (expires_at);

CREATE TABLE lineup_members (
    id INTEGER PRIMARY KEY,
    lineup_id INTEGER NOT NULL REFERENCES lineups ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    side TEXT NOT NULL,
    UNIQUE (lineup_id, user_id)
);
CREATE INDEX lineup_members_user ON lineup_members (user_id);
