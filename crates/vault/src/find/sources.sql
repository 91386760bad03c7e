-- Every record, with the columns that `row.rs` lists. Each query opens with its kind.
-- The spending and income here add up to the view `flows`. A record that counts in several ways has several rows.
-- What follows from a bill is left out, as is a debt that was written only to match its repayment.
-- minor is negative for what left the owner. size is all that the record counts for, and stated is its own amount.

-- An expense from version 0.1.0 is less the shares owed to me, and a divided purchase is less its other parts.
SELECT 'transaction', id, id, counts_as, date, created_at, title,
    iif(direction = 'in', 1, -1) * max(0, size - iif(parts IS NULL, 0, (
        SELECT coalesce(sum(part.amount_minor), 0) FROM category_parts AS part WHERE part.record_id = id
    ))), size, amount_minor, currency, category, thread_id, bucket_id, account_id, other_account_id, nature, direction, size < amount_minor, 0, NULL
FROM (
    SELECT *, CASE WHEN nature = 'transfer' THEN 'transfer' WHEN (direction = 'in') = (nature IS 'refund') THEN 'spending' ELSE 'income' END AS counts_as,
        max(0, amount_minor - iif(direction = 'in', 0, coalesce((
            SELECT sum(share.amount_minor) FROM obligations AS share
            WHERE share.bill_id = transactions.id AND share.currency = transactions.currency AND share.direction = 'owed_to_me'
        ), 0))) AS size
    FROM transactions WHERE NOT of_bill
);

SELECT 'transaction', id, id, iif((direction = 'in') = (nature IS 'refund'), 'spending', 'income'), date, created_at, title,
    iif(direction = 'in', 1, -1) * part.amount_minor, transactions.amount_minor, transactions.amount_minor,
    currency, part.category, thread_id, bucket_id, account_id, NULL, nature, direction, 0, 0, NULL
FROM transactions CROSS JOIN category_parts AS part ON part.record_id = id
WHERE parts IS NOT NULL AND nature IS NOT 'transfer';

SELECT 'bill', id, id, 'spending', date, created_at, title, -coalesce(my_share_minor, 0), coalesce(my_share_minor, 0), amount_minor,
    currency, category, thread_id, bucket_id, account_id, NULL, iif(direction = 'in', 'refund', NULL), direction, 1, 0, NULL
FROM bills;

SELECT 'obligation', id, id, iif(nature = 'share' AND direction = 'i_owe' AND amount_minor IS NOT NULL, 'spending', 'debt'), day, created_at, title,
    iif(direction = 'i_owe' AND nature IS NULL, 1, iif(direction = 'owed_to_me' AND nature IS NOT NULL, 1, -1)) * amount_minor,
    amount_minor, amount_minor, currency, category, thread_id, bucket_id, account_id, NULL, nature,
    iif(nature IS NULL, iif(direction = 'i_owe', 'in', 'out'), NULL), nature IS 'share', 0, NULL
FROM obligations WHERE implied_by IS NULL AND NOT of_bill AND NOT EXISTS (SELECT 1 FROM transactions WHERE id = bill_id);

-- What a repayment pays of an invoice has a row of its own, below.
SELECT 'repayment', id, id, 'debt', date, created_at, title, iif(direction = 'in', 1, -1) * rest, amount_minor, amount_minor,
    currency, NULL, thread_id, bucket_id, account_id, NULL, nature, iif(nature IS NULL, direction, NULL), 0, 0, NULL
FROM (
    SELECT *, amount_minor - (SELECT coalesce(sum(paid.amount_minor), 0) FROM invoice_payments AS paid WHERE paid.id = repayments.id) AS rest
    FROM repayments
) WHERE rest IS NOT 0;

SELECT 'repayment', paid.id, paid.debt_id, iif(debt.direction = 'i_owe', 'spending', 'income'), paid.date, paid.created_at, debt.title,
    iif(debt.direction = 'i_owe', -1, 1) * paid.amount_minor, paid.amount_minor, own.amount_minor, paid.currency, debt.category,
    debt.thread_id, debt.bucket_id, own.account_id, NULL, NULL, iif(debt.direction = 'i_owe', 'out', 'in'), 0, 0, NULL
FROM invoice_payments AS paid CROSS JOIN obligations AS debt ON debt.id = paid.debt_id LEFT JOIN repayments AS own ON own.id = paid.id;

-- A share that I forgive is spending from that day. There are few, so a search reads them all. The
-- condition sends it to their own indexes, past the other payments of every tab.
SELECT 'repayment', id, record_id, 'spending', date, coalesce((SELECT created_at FROM repayments WHERE id = forgiven_shares.id), date), title,
    -minor, minor, minor, currency, category, thread_id, bucket_id, NULL, NULL, 'forgiven', NULL, 0, 0, NULL
FROM forgiven_shares WHERE date > '';

SELECT 'third_party_debt', id, id, 'debt', day, created_at, title, 0, amount_minor, amount_minor,
    currency, NULL, thread_id, bucket_id, NULL, NULL, NULL, NULL, 0, 0, NULL
FROM third_party_debts;

SELECT 'third_party_repayment', id, id, 'debt', day, created_at, title, 0, amount_minor, amount_minor,
    currency, NULL, thread_id, bucket_id, NULL, NULL, NULL, NULL, 0, 0, NULL
FROM third_party_repayments;

SELECT 'action', id, id, NULL, day, created_at, title, amount_minor, amount_minor, amount_minor,
    currency, category, thread_id, bucket_id, account_id, NULL, NULL, NULL, 0, done, priority
FROM actions;

SELECT 'note', id, id, NULL, day, created_at, substr(text, 1, 100), NULL, NULL, NULL,
    NULL, NULL, thread_id, bucket_id, NULL, NULL, NULL, NULL, 0, 0, NULL
FROM notes;

SELECT 'person', id, id, NULL, substr(created_at, 1, 10), created_at, name, NULL, NULL, NULL,
    NULL, NULL, NULL, bucket_id, NULL, NULL, NULL, NULL, 0, 0, NULL
FROM people;

SELECT 'thread', id, id, NULL, substr(created_at, 1, 10), created_at, name, NULL, NULL, NULL,
    NULL, NULL, NULL, bucket_id, NULL, NULL, NULL, NULL, 0, stage = 'done', NULL
FROM threads;

SELECT 'bucket', id, id, NULL, substr(created_at, 1, 10), created_at, name, NULL, NULL, NULL,
    NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL
FROM buckets;

SELECT 'account', id, id, NULL, substr(created_at, 1, 10), created_at, name, NULL, NULL, NULL,
    NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL
FROM accounts;

SELECT 'budget', id, id, NULL, substr(created_at, 1, 10), created_at, title, NULL, NULL, NULL,
    NULL, category, thread_id, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL
FROM budgets
