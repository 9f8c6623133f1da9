-- Its match has ended, and the board's chat has not had the news yet.
ALTER TABLE boards ADD COLUMN owes_news INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER matches_ended_news AFTER UPDATE OF status ON matches
WHEN old.status = 'playing' AND new.status != 'playing'
AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = new.id AND kind = 'computer') BEGIN
    UPDATE boards SET owes_news = 1 WHERE match_id = new.id;
END;
