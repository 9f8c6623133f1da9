-- The start as it was asked for on the zone's clocks, such as '2027-03-28T02:30:00'. It differs from
-- starts_at on a night when the clocks skip that time. Rows from before schema 16 have none.
ALTER TABLE tournaments ADD COLUMN local_start TEXT;
