-- The new columns and tables are derived, and are filled from the documents in this same transaction.

ALTER TABLE qibits ADD COLUMN currency TEXT;
ALTER TABLE qibits ADD COLUMN thread_id TEXT;

-- Every capture and decision writes this, so it is one tree fewer.
DROP TABLE inbox;
CREATE TABLE inbox (
    qibit_id      TEXT PRIMARY KEY,
    number        INTEGER NOT NULL,
    written_at    TEXT NOT NULL,
    ai_output_id  TEXT,
    state         TEXT,
    snoozed_until TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX inbox_by_time ON inbox (written_at, number);

-- remind_on is the first day on which any of a row's reminders can fall.
ALTER TABLE ai_outputs ADD COLUMN remind_on TEXT;
CREATE INDEX ai_outputs_to_remind ON ai_outputs (remind_on) WHERE remind_on IS NOT NULL;
CREATE INDEX ai_outputs_rejected ON ai_outputs (captured_at) WHERE decision = 'rejected';

ALTER TABLE actions ADD COLUMN start TEXT;
ALTER TABLE actions ADD COLUMN after_done INTEGER NOT NULL DEFAULT 0;
ALTER TABLE actions ADD COLUMN lead_minutes INTEGER;
ALTER TABLE actions ADD COLUMN remind_on TEXT;
ALTER TABLE actions ADD COLUMN category TEXT;
ALTER TABLE actions ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;
ALTER TABLE actions ADD COLUMN notes TEXT;
ALTER TABLE actions ADD COLUMN steps TEXT;
ALTER TABLE actions ADD COLUMN someday INTEGER NOT NULL DEFAULT 0;
ALTER TABLE actions ADD COLUMN waiting_since TEXT;
ALTER TABLE actions ADD COLUMN done_on TEXT;
-- The order of the lists: by day and time, with none last, then by priority.
ALTER TABLE actions ADD COLUMN turn TEXT GENERATED ALWAYS AS (
    coalesce(date, '~') || coalesce(time, '~')
    || CASE priority WHEN 'high' THEN 1 WHEN 'medium' THEN 2 WHEN 'low' THEN 4 ELSE 3 END || created_at
);
DROP INDEX actions_by_state;
DROP INDEX actions_by_title;
CREATE INDEX actions_in_turn ON actions (done, someday, turn);
CREATE INDEX actions_open_by_title ON actions (title COLLATE NOCASE) WHERE done = 0;
CREATE INDEX actions_waiting ON actions (turn) WHERE done = 0 AND waiting = 1;
CREATE INDEX actions_by_start ON actions (start) WHERE done = 0 AND start IS NOT NULL;
CREATE INDEX actions_by_day ON actions (date) WHERE date IS NOT NULL;
CREATE INDEX actions_repeating ON actions (date) WHERE done = 0 AND rrule IS NOT NULL;
CREATE INDEX actions_to_remind ON actions (remind_on) WHERE remind_on IS NOT NULL;
CREATE INDEX actions_done ON actions (done_on, created_at) WHERE done = 1;
CREATE INDEX actions_open_jobs ON actions (created_at) WHERE done = 0 AND job IS NOT NULL;

-- document_id is the action's id.
CREATE TABLE action_steps (
    document_id TEXT NOT NULL,
    position    INTEGER NOT NULL,
    title       TEXT NOT NULL,
    done        INTEGER NOT NULL,
    PRIMARY KEY (document_id, position)
) STRICT, WITHOUT ROWID;

-- A debt's date is when it is due, and its day is when it arose.
ALTER TABLE obligations ADD COLUMN incurred TEXT;
ALTER TABLE obligations ADD COLUMN day TEXT GENERATED ALWAYS AS (coalesce(incurred, substr(created_at, 1, 10)));
DROP INDEX obligations_by_title;
DROP INDEX obligations_by_time;
DROP INDEX obligations_by_person;
CREATE INDEX obligations_by_person ON obligations (person_id, currency, created_at);
CREATE INDEX obligations_by_day ON obligations (day, created_at);

ALTER TABLE repayments ADD COLUMN nature TEXT;
ALTER TABLE repayments ADD COLUMN remainder TEXT;
ALTER TABLE repayments ADD COLUMN debt_id TEXT;
DROP INDEX repayments_by_person;
CREATE INDEX repayments_by_person ON repayments (person_id, currency, created_at);

ALTER TABLE people ADD COLUMN groups TEXT NOT NULL DEFAULT '[]';
ALTER TABLE people ADD COLUMN notes TEXT;

ALTER TABLE threads ADD COLUMN stage TEXT NOT NULL DEFAULT 'active';
ALTER TABLE threads ADD COLUMN apart INTEGER NOT NULL DEFAULT 0;
ALTER TABLE threads ADD COLUMN notes TEXT;
CREATE INDEX threads_in_order ON threads (stage = 'done', stage, name_key);
CREATE INDEX threads_active ON threads (name_key) WHERE stage = 'active';

ALTER TABLE buckets ADD COLUMN apart INTEGER NOT NULL DEFAULT 0;

-- Rows in the order they came, with small indexes: ids are random, so a large index is slow to write.
DROP TABLE links;
CREATE TABLE links (
    source_type  TEXT NOT NULL,
    source_id    TEXT NOT NULL,
    target_type  TEXT NOT NULL,
    target_id    TEXT NOT NULL,
    relationship TEXT NOT NULL,
    document_id  TEXT NOT NULL
) STRICT;
CREATE INDEX links_by_source ON links (source_id);
CREATE INDEX links_by_target ON links (target_id);
CREATE INDEX links_of_changes ON links (document_id) WHERE relationship = 'changed_from';

DROP TABLE refs;
CREATE TABLE refs (
    record_id  TEXT NOT NULL,
    target_id  TEXT NOT NULL,
    -- Whether the record is an action that is not done.
    to_do      INTEGER NOT NULL,
    -- The day that the record happened, or was done.
    day        TEXT NOT NULL,
    created_at TEXT NOT NULL,
    PRIMARY KEY (record_id, target_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX refs_by_target ON refs (target_id, day, created_at);
CREATE INDEX refs_to_do ON refs (target_id) WHERE to_do = 1;

-- The next four are computed from one person's debts and repayments in one currency, before each commit.
-- id is a debt, or a repayment that was more than was owed.
CREATE TABLE open_debts (
    id           TEXT NOT NULL,
    person_id    TEXT NOT NULL,
    title        TEXT NOT NULL,
    direction    TEXT NOT NULL,
    amount_minor INTEGER,
    currency     TEXT,
    thing        TEXT,
    position     TEXT NOT NULL,
    due          TEXT,
    touched      TEXT NOT NULL,
    overpaid     INTEGER NOT NULL,
    thread_id    TEXT,
    PRIMARY KEY (person_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE invoice_payments (
    id           TEXT NOT NULL,
    debt_id      TEXT NOT NULL,
    person_id    TEXT NOT NULL,
    date         TEXT NOT NULL,
    amount_minor INTEGER NOT NULL,
    currency     TEXT NOT NULL,
    created_at   TEXT NOT NULL
) STRICT;
CREATE INDEX invoice_payments_by_person ON invoice_payments (person_id, currency, created_at);
CREATE INDEX invoice_payments_by_date ON invoice_payments (date);

CREATE TABLE disagreements (
    id           TEXT PRIMARY KEY,
    person_id    TEXT NOT NULL,
    currency     TEXT NOT NULL,
    stated_minor INTEGER NOT NULL,
    found_minor  INTEGER NOT NULL,
    thread_id    TEXT
) STRICT;

-- The repayments that left nothing open. What was recorded up to one has no bearing on what came later.
CREATE TABLE squarings (
    person_id  TEXT NOT NULL,
    currency   TEXT NOT NULL,
    created_at TEXT NOT NULL,
    PRIMARY KEY (person_id, currency, created_at)
) STRICT, WITHOUT ROWID;

-- Where those four are out of date, and from when. The currency of things is ''. Empty between transactions.
CREATE TABLE stale_accounts (
    person_id TEXT NOT NULL,
    currency  TEXT NOT NULL,
    since     TEXT NOT NULL,
    PRIMARY KEY (person_id, currency)
) STRICT, WITHOUT ROWID;

-- What counts as spending and income. A refund is negative, a bill is less the shares owed to me,
-- my share of someone else's bill is spending, and an invoice counts as it is paid.
CREATE VIEW flows AS
SELECT
    id AS record_id, date, title, category, currency, thread_id, bucket_id,
    iif((direction = 'in') = (nature IS 'refund'), 'spending', 'income') AS flow,
    iif(nature IS 'refund', -amount_minor, max(0, amount_minor - coalesce((
        SELECT sum(share.amount_minor) FROM obligations AS share
        WHERE share.bill_id = bill.id AND share.currency = bill.currency AND share.direction = 'owed_to_me'
    ), 0))) AS amount_minor
FROM transactions AS bill
WHERE nature IS NOT 'transfer'
UNION ALL
SELECT id, day, title, category, currency, thread_id, bucket_id, 'spending', amount_minor
FROM obligations
WHERE nature = 'share' AND direction = 'i_owe' AND amount_minor IS NOT NULL
UNION ALL
SELECT
    paid.id, paid.date, title, category, paid.currency, thread_id, bucket_id,
    iif(direction = 'i_owe', 'spending', 'income'), paid.amount_minor
FROM invoice_payments AS paid
CROSS JOIN obligations ON obligations.id = paid.debt_id;

-- Records that may be duplicates share a key. number is the document's.
CREATE TABLE likeness (
    id     TEXT NOT NULL,
    key    TEXT NOT NULL,
    shared INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (key, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX likeness_by_record ON likeness (id);
CREATE INDEX likeness_shared ON likeness (number) WHERE shared = 1;

-- Without the prefixes, a search for one letter would read every word that starts with it.
DROP TABLE search;
CREATE VIRTUAL TABLE search USING fts5 (
    words, tokenize = 'unicode61 remove_diacritics 2', prefix = '1 2', columnsize = 0
);

-- People, threads and buckets have a search index of their own, so that they can come first.
CREATE VIRTUAL TABLE search_names USING fts5 (words, tokenize = 'unicode61 remove_diacritics 2');

-- Flags and reminders that the owner has dismissed or snoozed, and muted topics.
CREATE TABLE hushes (
    id        TEXT PRIMARY KEY,
    until     TEXT,
    topic     TEXT,
    thread_id TEXT
) STRICT;
CREATE INDEX hushes_that_mute ON hushes (topic) WHERE topic IS NOT NULL;

-- When each step was taken and what it was about, for the timeline.
ALTER TABLE undo_steps ADD COLUMN at TEXT;
ALTER TABLE undo_steps ADD COLUMN subject_id TEXT;
CREATE INDEX undo_steps_by_time ON undo_steps (at) WHERE undone = 0;
CREATE INDEX undo_steps_that_delete ON undo_steps (at) WHERE undone = 0 AND cause = 'delete';

-- A change belongs to the accept of one capture, or to the deletion of one record.
ALTER TABLE undo_changes RENAME COLUMN qibit_id TO part_id;
