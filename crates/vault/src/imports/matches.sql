-- Each bank row with each record that could be the same payment, nearest day first. A bank books it up to
-- five days late. Records that came from a bank themselves are told apart by their ids.
WITH span AS (
    SELECT date(min(date), '-5 days') AS first, date(max(date), '+1 day') AS last
    FROM import_rows WHERE import_id = ?1 AND amount_minor IS NOT NULL
), recorded AS (
    SELECT id, direction, amount_minor, currency, date, qibit_id FROM span JOIN transactions ON date BETWEEN first AND last
    UNION ALL
    SELECT id, direction, amount_minor, currency, date, qibit_id FROM span JOIN repayments ON date BETWEEN first AND last
    WHERE nature IS NULL
)
SELECT row.qibit_id, recorded.id
FROM recorded
CROSS JOIN import_rows AS row INDEXED BY import_rows_by_amount
    ON row.import_id = ?1 AND row.amount_minor = recorded.amount_minor
    AND row.date BETWEEN date(recorded.date, '-1 day') AND date(recorded.date, '+5 days')
WHERE (SELECT import ->> 'format' FROM qibits WHERE id = recorded.qibit_id) IS NOT 'bank'
    AND row.direction = recorded.direction AND row.currency = recorded.currency
ORDER BY abs(julianday(row.date) - julianday(recorded.date)), row.line
