-- All but the two tables of calendars is derived, and is filled from the documents in this same transaction.

ALTER TABLE actions ADD COLUMN section TEXT;
-- JSON. action_labels has the same as rows.
ALTER TABLE actions ADD COLUMN labels TEXT;
ALTER TABLE actions ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
-- Its place among the actions of its day, where the owner has put them in order.
ALTER TABLE actions ADD COLUMN rank INTEGER;
-- JSON: the days that its repeat passes over.
ALTER TABLE actions ADD COLUMN except_days TEXT;
-- The day that a filter's period looks at: when it was done, else when it is due, else when it was recorded.
ALTER TABLE actions ADD COLUMN day TEXT GENERATED ALWAYS AS (coalesce(done_on, date, substr(created_at, 1, 10)));
CREATE INDEX actions_by_any_day ON actions (day, created_at);
CREATE INDEX actions_pinned ON actions (created_at) WHERE pinned AND done = 0;

ALTER TABLE threads ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;

ALTER TABLE notes ADD COLUMN day TEXT GENERATED ALWAYS AS (substr(created_at, 1, 10));
CREATE INDEX notes_by_day ON notes (day, created_at);

-- document_id is the action's id. label_key is the label in lower case, without spaces and signs.
CREATE TABLE action_labels (
    document_id TEXT NOT NULL,
    label_key   TEXT NOT NULL,
    label       TEXT NOT NULL,
    PRIMARY KEY (document_id, label_key)
) STRICT, WITHOUT ROWID;
CREATE INDEX action_labels_by_key ON action_labels (label_key, label);

CREATE TABLE saved_filters (
    id     TEXT PRIMARY KEY,
    name   TEXT NOT NULL,
    filter TEXT NOT NULL,
    pinned INTEGER NOT NULL
) STRICT;

-- So that a search for an amount reads only the records that have it.
CREATE INDEX transactions_by_amount ON transactions (amount_minor);
CREATE INDEX bills_by_amount ON bills (amount_minor);
CREATE INDEX bills_by_my_share ON bills (my_share_minor);
CREATE INDEX obligations_by_amount ON obligations (amount_minor);
CREATE INDEX repayments_by_amount ON repayments (amount_minor);
CREATE INDEX actions_by_amount ON actions (amount_minor) WHERE amount_minor IS NOT NULL;
CREATE INDEX third_party_debts_by_amount ON third_party_debts (amount_minor);
CREATE INDEX third_party_repayments_by_amount ON third_party_repayments (amount_minor);
CREATE INDEX invoice_payments_by_debt ON invoice_payments (debt_id);
CREATE INDEX forgiven_debts_by_id ON forgiven_debts (id);

-- The calendars that this device subscribes to, and their events as last read. They are no part of the ledger.
CREATE TABLE calendars (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    address  TEXT NOT NULL UNIQUE,
    read_at  TEXT NOT NULL,
    tried_at TEXT NOT NULL,
    -- Why the last try failed.
    problem  TEXT
) STRICT;
-- A repeat's last_day is `~`, which sorts after every day.
CREATE TABLE calendar_events (
    calendar_id INTEGER NOT NULL,
    first_day   TEXT NOT NULL,
    last_day    TEXT NOT NULL,
    event       TEXT NOT NULL
) STRICT;
CREATE INDEX calendar_events_by_day ON calendar_events (last_day, first_day);
