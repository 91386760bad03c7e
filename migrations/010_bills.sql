-- Everything here is derived, and is filled from the documents in this same transaction.

-- direction is 'in' for a refund. split is JSON: who paid and who shares, each as it was stated.
-- my_share_minor is negative for a refund, and NULL while it is not known.
CREATE TABLE bills (
    id             TEXT PRIMARY KEY,
    title          TEXT NOT NULL,
    direction      TEXT NOT NULL,
    amount_minor   INTEGER NOT NULL,
    currency       TEXT NOT NULL,
    split          TEXT NOT NULL,
    my_share_minor INTEGER,
    date           TEXT NOT NULL,
    time           TEXT,
    zone           TEXT NOT NULL,
    due            TEXT,
    category       TEXT,
    people         TEXT NOT NULL,
    thread_id      TEXT,
    bucket_id      TEXT,
    rates          TEXT NOT NULL,
    created_at     TEXT NOT NULL,
    qibit_id       TEXT,
    ai_output_id   TEXT
) STRICT;
CREATE INDEX bills_by_date ON bills (date, created_at);
CREATE INDEX bills_by_thread ON bills (thread_id, currency) WHERE thread_id IS NOT NULL;
CREATE INDEX bills_without_my_share ON bills (date) WHERE my_share_minor IS NULL;

-- Money between two other people. from_id is who owes, or who paid.
CREATE TABLE third_party_debts (
    id           TEXT PRIMARY KEY,
    title        TEXT NOT NULL,
    from_id      TEXT NOT NULL,
    to_id        TEXT NOT NULL,
    amount_minor INTEGER NOT NULL,
    currency     TEXT NOT NULL,
    day          TEXT NOT NULL,
    due          TEXT,
    thread_id    TEXT,
    bucket_id    TEXT,
    rates        TEXT NOT NULL,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;
CREATE INDEX third_party_debts_by_day ON third_party_debts (day, created_at);

CREATE TABLE third_party_repayments (
    id           TEXT PRIMARY KEY,
    title        TEXT NOT NULL,
    from_id      TEXT NOT NULL,
    to_id        TEXT NOT NULL,
    amount_minor INTEGER NOT NULL,
    currency     TEXT NOT NULL,
    day          TEXT NOT NULL,
    due          TEXT,
    thread_id    TEXT,
    bucket_id    TEXT,
    rates        TEXT NOT NULL,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;
CREATE INDEX third_party_repayments_by_day ON third_party_repayments (day, created_at);

-- A row with of_bill is a bill's effect on the owner, and has no document. The expense has the bill's id.
ALTER TABLE transactions ADD COLUMN of_bill INTEGER NOT NULL DEFAULT 0;
ALTER TABLE obligations ADD COLUMN of_bill INTEGER NOT NULL DEFAULT 0;
-- Whether it pays only its thread's tab.
ALTER TABLE repayments ADD COLUMN in_tab INTEGER NOT NULL DEFAULT 0;
CREATE INDEX transactions_of_no_bill ON transactions (date, created_at) WHERE NOT of_bill;
CREATE INDEX transactions_by_thread ON transactions (thread_id) WHERE thread_id IS NOT NULL AND NOT of_bill;
CREATE INDEX obligations_by_thread ON obligations (thread_id, currency) WHERE thread_id IS NOT NULL AND NOT of_bill;
CREATE INDEX repayments_by_thread ON repayments (thread_id, currency) WHERE thread_id IS NOT NULL;
CREATE INDEX open_debts_by_thread ON open_debts (thread_id) WHERE thread_id IS NOT NULL;

-- split is JSON, as a bill's.
ALTER TABLE actions ADD COLUMN split TEXT;
ALTER TABLE actions ADD COLUMN direction TEXT;
ALTER TABLE actions ADD COLUMN drafts_itself INTEGER NOT NULL DEFAULT 0;
CREATE INDEX actions_that_draft ON actions (date) WHERE drafts_itself AND done = 0;

-- Shares that a device with version 0.1.0 gave an expense which another device had made a bill. They do not count.
CREATE TABLE stray_shares (
    id      TEXT PRIMARY KEY,
    bill_id TEXT NOT NULL
) STRICT;
CREATE INDEX stray_shares_by_bill ON stray_shares (bill_id);

-- The next two are running sums, so that a tab costs the same to open and to add to however long it is.
-- What follows from a thread's bills and third-party money. A party is a person's id, 'me' or 'others'.
CREATE TABLE tab_debts (
    thread_id    TEXT NOT NULL,
    currency     TEXT NOT NULL,
    debtor       TEXT NOT NULL,
    creditor     TEXT NOT NULL,
    amount_minor INTEGER NOT NULL,
    PRIMARY KEY (thread_id, currency, debtor, creditor)
) STRICT, WITHOUT ROWID;

CREATE TABLE tab_costs (
    thread_id   TEXT NOT NULL,
    currency    TEXT NOT NULL,
    total_minor INTEGER NOT NULL,
    mine_minor  INTEGER NOT NULL,
    bills       INTEGER NOT NULL,
    PRIMARY KEY (thread_id, currency)
) STRICT, WITHOUT ROWID;

-- The rest are computed before each commit, as open_debts is.
-- What a person owes the owner in a tab, before and after circles cancel. Their debts in it are not in open_debts.
CREATE TABLE tab_balances (
    thread_id     TEXT NOT NULL,
    currency      TEXT NOT NULL,
    person_id     TEXT NOT NULL,
    direct_minor  INTEGER NOT NULL,
    balance_minor INTEGER NOT NULL,
    PRIMARY KEY (thread_id, currency, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX tab_balances_by_person ON tab_balances (person_id, currency);

-- The parts of repayments that went to a tab from outside it, or that forgave a debt in it.
-- amount_minor is what the part adds to what the owner is owed.
CREATE TABLE tab_placements (
    id           TEXT NOT NULL,
    debt_id      TEXT NOT NULL,
    thread_id    TEXT NOT NULL,
    currency     TEXT NOT NULL,
    person_id    TEXT NOT NULL,
    amount_minor INTEGER NOT NULL,
    from_outside INTEGER NOT NULL,
    forgiven_on  TEXT
) STRICT;
CREATE INDEX tab_placements_by_tab ON tab_placements (thread_id, currency);
CREATE INDEX tab_placements_forgiven ON tab_placements (forgiven_on) WHERE forgiven_on IS NOT NULL;
CREATE INDEX tab_placements_by_person ON tab_placements (person_id, currency);

-- What is recorded after this instant cannot change that currency's placements.
CREATE TABLE tab_replays (
    currency    TEXT PRIMARY KEY,
    fixed_after TEXT NOT NULL
) STRICT;

-- The tabs that are out of date, and from when. Empty between transactions.
CREATE TABLE stale_tabs (
    thread_id TEXT NOT NULL,
    currency  TEXT NOT NULL,
    since     TEXT NOT NULL,
    PRIMARY KEY (thread_id, currency)
) STRICT, WITHOUT ROWID;

-- As invoice_payments, for the shares outside tabs that were forgiven.
CREATE TABLE forgiven_debts (
    id           TEXT NOT NULL,
    debt_id      TEXT NOT NULL,
    person_id    TEXT NOT NULL,
    date         TEXT NOT NULL,
    amount_minor INTEGER NOT NULL,
    currency     TEXT NOT NULL,
    created_at   TEXT NOT NULL
) STRICT;
CREATE INDEX forgiven_debts_by_date ON forgiven_debts (date);
CREATE INDEX forgiven_debts_by_person ON forgiven_debts (person_id, currency, created_at);

-- Someone's share that the owner forgave, and so spent. id is the repayment.
CREATE VIEW forgiven_shares AS
SELECT own.id, iif(of_bill, bill_id, share.id) AS record_id, own.date, title, category, own.currency, thread_id, bucket_id, own.amount_minor AS minor
FROM forgiven_debts AS own CROSS JOIN obligations AS share ON share.id = debt_id
WHERE direction = 'owed_to_me'
UNION ALL
SELECT own.id, iif(of_bill, bill_id, share.id), forgiven_on, title, category, own.currency, own.thread_id, bucket_id, -own.amount_minor
FROM tab_placements AS own CROSS JOIN obligations AS share ON share.id = debt_id
WHERE forgiven_on IS NOT NULL AND nature = 'share' AND direction = 'owed_to_me';

-- What counts as spending and income. A refund is negative. Of a bill it is my share, and an expense from
-- version 0.1.0 is less the shares owed to me. A share counts when I forgive it, and an invoice as it is paid.
DROP VIEW flows;
CREATE VIEW flows AS
SELECT
    id AS record_id, date, title, category, currency, thread_id, bucket_id,
    iif((direction = 'in') = (nature IS 'refund'), 'spending', 'income') AS flow,
    iif(nature IS 'refund', -amount_minor, max(0, amount_minor - coalesce((
        SELECT sum(share.amount_minor) FROM obligations AS share
        WHERE share.bill_id = bill.id AND share.currency = bill.currency AND share.direction = 'owed_to_me'
    ), 0))) AS amount_minor
FROM transactions AS bill
WHERE nature IS NOT 'transfer' AND NOT of_bill
UNION ALL
SELECT id, date, title, category, currency, thread_id, bucket_id, 'spending', my_share_minor
FROM bills
WHERE my_share_minor <> 0
UNION ALL
SELECT id, day, title, category, currency, thread_id, bucket_id, 'spending', amount_minor
FROM obligations
WHERE nature = 'share' AND direction = 'i_owe' AND amount_minor IS NOT NULL AND NOT of_bill
UNION ALL
SELECT record_id, date, title, category, currency, thread_id, bucket_id, 'spending', minor
FROM forgiven_shares
UNION ALL
SELECT
    paid.id, paid.date, title, category, paid.currency, thread_id, bucket_id,
    iif(direction = 'i_owe', 'spending', 'income'), paid.amount_minor
FROM invoice_payments AS paid
CROSS JOIN obligations ON obligations.id = paid.debt_id;
