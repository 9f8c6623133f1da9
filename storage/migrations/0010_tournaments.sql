-- A set start, and the zone on whose clocks a weekly one keeps its hour.
ALTER TABLE tournaments ADD COLUMN starts_at REAL;
ALTER TABLE tournaments ADD COLUMN zone TEXT;
ALTER TABLE tournaments ADD COLUMN weekly INTEGER NOT NULL DEFAULT 0;
-- How many weeks in a row, before this one, too few had joined.
ALTER TABLE tournaments ADD COLUMN idle_weeks INTEGER NOT NULL DEFAULT 0;
-- An arena's length and end. Outages before timed_from are already added to its end.
ALTER TABLE tournaments ADD COLUMN minutes INTEGER;
ALTER TABLE tournaments ADD COLUMN ends_at REAL;
ALTER TABLE tournaments ADD COLUMN timed_from REAL NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN time_is_up INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN may_thread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN thread_channel_id INTEGER;
ALTER TABLE tournaments ADD COLUMN shown_at REAL NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN cancelled_by INTEGER REFERENCES users ON DELETE SET NULL;
CREATE INDEX tournaments_cancelled_by ON tournaments (cancelled_by);
-- Cancellations are announced from now on, but not the old ones.
UPDATE tournaments SET announced = 1 WHERE stage = 'cancelled';

-- In an arena: not to be paired until they join again.
ALTER TABLE entrants ADD COLUMN resting INTEGER NOT NULL DEFAULT 0;
-- Where the ready check is, if not in the tournament's channel.
ALTER TABLE fixtures ADD COLUMN thread_channel_id INTEGER;

CREATE TABLE removals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    user_id INTEGER REFERENCES users ON DELETE SET NULL,
    official_id INTEGER REFERENCES users ON DELETE SET NULL,
    announced INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX removals_tournament ON removals (tournament_id);
CREATE INDEX removals_user ON removals (user_id);
CREATE INDEX removals_official ON removals (official_id);
