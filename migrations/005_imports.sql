-- For an imported capture: its import, that file's format, and its line there.
ALTER TABLE qibits ADD COLUMN import TEXT;

-- The imported captures that wait for a decision. They are kept out of the inbox, which shows each import once.
-- The last four are a bank row's, by which it is matched with what is already recorded.
CREATE TABLE import_rows (
    qibit_id     TEXT PRIMARY KEY,
    import_id    TEXT NOT NULL,
    line         INTEGER NOT NULL,
    ai_output_id TEXT NOT NULL,
    state        TEXT NOT NULL,
    direction    TEXT,
    amount_minor INTEGER,
    currency     TEXT,
    date         TEXT
) STRICT;
CREATE INDEX import_rows_in_order ON import_rows (import_id, line);
CREATE INDEX import_rows_by_amount ON import_rows (import_id, amount_minor, date) WHERE amount_minor IS NOT NULL;
