-- All but import_ticks is derived, and is filled from the documents in this same transaction.

-- opening_minor is the balance as opening_day began or, with no such day, before everything. It is NULL
-- for an account whose statements give its opening balance.
CREATE TABLE accounts (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    name_key      TEXT NOT NULL,
    type          TEXT,
    aliases       TEXT NOT NULL,
    digits        TEXT,
    currency      TEXT NOT NULL,
    opening_minor INTEGER,
    opening_day   TEXT,
    created_at    TEXT NOT NULL,
    qibit_id      TEXT,
    ai_output_id  TEXT
) STRICT;

-- One with a category is for each month from first_month on. One with a thread is for all of that thread.
CREATE TABLE budgets (
    id           TEXT PRIMARY KEY,
    title        TEXT NOT NULL,
    category     TEXT,
    thread_id    TEXT,
    amount_minor INTEGER NOT NULL,
    currency     TEXT NOT NULL,
    first_month  TEXT,
    carries      INTEGER NOT NULL,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;

-- Only the categories that were grouped, renamed or merged.
CREATE TABLE categories (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    group_name TEXT,
    renamed_to TEXT
) STRICT;

ALTER TABLE actions ADD COLUMN account_id TEXT;
ALTER TABLE bills ADD COLUMN account_id TEXT;
ALTER TABLE obligations ADD COLUMN account_id TEXT;
ALTER TABLE repayments ADD COLUMN account_id TEXT;
ALTER TABLE transactions ADD COLUMN account_id TEXT;
-- The far end of a transfer.
ALTER TABLE transactions ADD COLUMN other_account_id TEXT;
-- JSON: what `category` does not cover. category_parts has the same as rows, if they fit the amount.
ALTER TABLE transactions ADD COLUMN parts TEXT;

CREATE TABLE category_parts (
    record_id    TEXT NOT NULL,
    category     TEXT NOT NULL,
    amount_minor INTEGER NOT NULL
) STRICT;
CREATE INDEX category_parts_by_record ON category_parts (record_id);

-- Money that left or reached the owner, as each record says it. amount_minor is negative when it left.
-- A transfer has two legs. The last two columns are set when the leg itself came from a bank's row.
CREATE TABLE legs (
    record_id    TEXT NOT NULL,
    is_in        INTEGER NOT NULL,
    is_far       INTEGER NOT NULL,
    account_id   TEXT,
    date         TEXT NOT NULL,
    amount_minor INTEGER NOT NULL,
    currency     TEXT NOT NULL,
    qibit_id     TEXT,
    import       INTEGER
) STRICT;
CREATE INDEX legs_by_record ON legs (record_id, is_in);
CREATE INDEX legs_by_date ON legs (date);
CREATE INDEX legs_by_account ON legs (account_id) WHERE account_id IS NOT NULL;
CREATE INDEX legs_of_banks ON legs (amount_minor, date, import) WHERE import IS NOT NULL;

-- The records that tell of the same payment as another. While one is `joined` it has no other rows.
CREATE TABLE joins (
    id           TEXT PRIMARY KEY,
    record_id    TEXT NOT NULL,
    is_in        INTEGER NOT NULL,
    again        INTEGER NOT NULL,
    joined       INTEGER NOT NULL,
    date         TEXT NOT NULL,
    amount_minor INTEGER NOT NULL,
    currency     TEXT NOT NULL,
    qibit_id     TEXT
) STRICT;
CREATE INDEX joins_by_record ON joins (record_id, is_in);

-- The legs, with the bank's day and amount where a bank's row has joined one. Balances are sums of these.
-- cleared_by is the capture of the bank's row that has told of it.
CREATE VIEW movements AS
SELECT
    legs.record_id, legs.is_in, is_far, account_id, coalesce(joins.date, legs.date) AS date,
    coalesce(joins.amount_minor, legs.amount_minor) AS amount_minor, coalesce(joins.currency, legs.currency) AS currency,
    coalesce(joins.qibit_id, legs.qibit_id) AS cleared_by, legs.date AS told_on, import
FROM legs
LEFT JOIN joins ON joins.record_id = legs.record_id AND joins.is_in = legs.is_in AND joined AND NOT again;

CREATE INDEX qibits_of_statements ON qibits (ai_output_id) WHERE import -> 'statement' IS NOT NULL;
CREATE INDEX qibits_by_import ON qibits (import ->> 'id') WHERE import IS NOT NULL;

DROP TABLE import_rows;
-- The imported captures that wait for a decision. They are kept out of the inbox, which shows each import once.
CREATE TABLE import_rows (
    qibit_id     TEXT PRIMARY KEY,
    import_id    TEXT NOT NULL,
    line         INTEGER NOT NULL,
    ai_output_id TEXT NOT NULL,
    state        TEXT NOT NULL
) STRICT;
CREATE INDEX import_rows_in_order ON import_rows (import_id, line);

-- What the owner has chosen for a row that waits, as JSON. It belongs to this device.
CREATE TABLE import_ticks (
    qibit_id TEXT PRIMARY KEY,
    choice   TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- What counts as spending and income. A refund is negative. Of a bill it is my share, and an expense from
-- version 0.1.0 is less the shares owed to me. A share counts when I forgive it, and an invoice as it is paid.
-- A purchase that is divided among categories has a row for each.
DROP VIEW flows;
CREATE VIEW flows AS
SELECT
    id AS record_id, date, title, category, currency, thread_id, bucket_id,
    iif((direction = 'in') = (nature IS 'refund'), 'spending', 'income') AS flow,
    iif(nature IS 'refund', -1, 1) * max(0, amount_minor - iif(nature IS 'refund', 0, coalesce((
        SELECT sum(share.amount_minor) FROM obligations AS share
        WHERE share.bill_id = bill.id AND share.currency = bill.currency AND share.direction = 'owed_to_me'
    ), 0)) - iif(parts IS NULL, 0, (
        SELECT coalesce(sum(part.amount_minor), 0) FROM category_parts AS part WHERE part.record_id = bill.id
    ))) AS amount_minor,
    account_id
FROM transactions AS bill
WHERE nature IS NOT 'transfer' AND NOT of_bill
UNION ALL
SELECT
    id, date, title, part.category, currency, thread_id, bucket_id,
    iif((direction = 'in') = (nature IS 'refund'), 'spending', 'income'),
    iif(nature IS 'refund', -1, 1) * part.amount_minor, account_id
FROM transactions CROSS JOIN category_parts AS part ON part.record_id = id
WHERE parts IS NOT NULL AND nature IS NOT 'transfer'
UNION ALL
SELECT id, date, title, category, currency, thread_id, bucket_id, 'spending', my_share_minor, account_id
FROM bills
WHERE my_share_minor <> 0
UNION ALL
SELECT id, day, title, category, currency, thread_id, bucket_id, 'spending', amount_minor, NULL
FROM obligations
WHERE nature = 'share' AND direction = 'i_owe' AND amount_minor IS NOT NULL AND NOT of_bill
UNION ALL
SELECT record_id, date, title, category, currency, thread_id, bucket_id, 'spending', minor, NULL
FROM forgiven_shares
UNION ALL
SELECT
    paid.id, paid.date, title, category, paid.currency, thread_id, bucket_id,
    iif(direction = 'i_owe', 'spending', 'income'), paid.amount_minor,
    (SELECT account_id FROM repayments WHERE repayments.id = paid.id)
FROM invoice_payments AS paid
CROSS JOIN obligations ON obligations.id = paid.debt_id;
CREATE INDEX transactions_in_parts ON transactions (date, created_at) WHERE parts IS NOT NULL;
CREATE INDEX transactions_that_transfer ON transactions (date) WHERE nature = 'transfer';

-- So that the categories in use are found without reading every record.
CREATE INDEX transactions_by_category ON transactions (category) WHERE category IS NOT NULL;
CREATE INDEX category_parts_by_category ON category_parts (category);
CREATE INDEX obligations_by_category ON obligations (category) WHERE category IS NOT NULL;
CREATE INDEX bills_by_category ON bills (category) WHERE category IS NOT NULL;
CREATE INDEX actions_by_category ON actions (category) WHERE category IS NOT NULL;
