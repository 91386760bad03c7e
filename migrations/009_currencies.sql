-- A JSON list of {"of", "to", "worth"}: one unit of "of" is worth so much of "to".
ALTER TABLE transactions ADD COLUMN rates TEXT NOT NULL DEFAULT '[]';
ALTER TABLE obligations ADD COLUMN rates TEXT NOT NULL DEFAULT '[]';
ALTER TABLE repayments ADD COLUMN rates TEXT NOT NULL DEFAULT '[]';
ALTER TABLE threads ADD COLUMN rates TEXT NOT NULL DEFAULT '[]';

CREATE INDEX invoice_payments_by_id ON invoice_payments (id);

-- It has one row at most.
CREATE TABLE home_currency (
    id       TEXT PRIMARY KEY,
    currency TEXT NOT NULL
) STRICT;

-- What a euro was worth on each working day, as a JSON object by currency. Each device fetches its own.
CREATE TABLE reference_rates (
    day      TEXT PRIMARY KEY,
    per_euro TEXT NOT NULL
) STRICT;
