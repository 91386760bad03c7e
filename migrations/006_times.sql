-- The new columns are derived, and are filled from the documents in this same transaction.

ALTER TABLE actions ADD COLUMN end_date TEXT;
ALTER TABLE actions ADD COLUMN end_time TEXT;
-- For a time that is one instant everywhere: its own zone, and the zone that date and time are given in. JSON.
ALTER TABLE actions ADD COLUMN pin TEXT;

-- The time of day at which a repeat within a day began.
ALTER TABLE actions ADD COLUMN series_time TEXT;
-- The occurrence from which the series was last changed.
ALTER TABLE actions ADD COLUMN series_changed_at TEXT;
-- When this one occurrence was due before it was moved. JSON.
ALTER TABLE actions ADD COLUMN moved_from TEXT;

CREATE INDEX actions_by_end ON actions (end_date) WHERE end_date IS NOT NULL;
