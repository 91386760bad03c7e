-- Legs of equal size, a few days apart, of which the second came from a bank's row or a receipt.
-- First those that no bank has told of. Then two banks' rows from different files.
-- Last, the leg of a receipt among the last 1,000 files, and one that was typed.
WITH span AS (
    SELECT date((SELECT date FROM legs WHERE import IS NOT NULL ORDER BY date LIMIT 1), '-7 days') AS first,
           date((SELECT date FROM legs WHERE import IS NOT NULL ORDER BY date DESC LIMIT 1), '+7 days') AS last
)
SELECT own.record_id AS other, own.is_in AS other_in, bank.record_id AS row, bank.is_in AS row_in
FROM span
CROSS JOIN movements AS own ON own.told_on BETWEEN first AND last
CROSS JOIN legs AS bank INDEXED BY legs_of_banks
    ON bank.amount_minor = own.amount_minor AND bank.date BETWEEN date(own.date, '-7 days') AND date(own.date, '+7 days')
WHERE own.cleared_by IS NULL AND bank.import IS NOT NULL
UNION ALL
SELECT own.record_id, own.is_in, bank.record_id, bank.is_in
FROM span
CROSS JOIN movements AS own ON own.told_on BETWEEN first AND last
CROSS JOIN legs AS bank INDEXED BY legs_of_banks
    ON bank.amount_minor IN (own.amount_minor, -own.amount_minor)
    AND bank.date BETWEEN date(own.date, '-5 days') AND date(own.date, '+5 days')
WHERE own.cleared_by IS NOT NULL AND bank.import IS NOT NULL AND bank.import IS NOT own.import
    AND bank.record_id <> own.record_id AND (own.import IS NULL OR bank.is_in <> own.is_in OR bank.record_id > own.record_id)
    -- One row twice is in one account, and a transfer in two.
    AND coalesce((bank.account_id = own.account_id) = (bank.is_in = own.is_in), 1)
UNION ALL
SELECT own.record_id, own.is_in, paper.record_id, paper.is_in
FROM attachments
CROSS JOIN links ON source_id = attachments.document_id AND relationship = 'created_from'
CROSS JOIN legs AS paper INDEXED BY legs_by_record ON paper.record_id = target_id
CROSS JOIN legs AS own INDEXED BY legs_by_date
    ON own.date BETWEEN paper.date AND date(paper.date, '+3 days') AND own.amount_minor = paper.amount_minor
WHERE attachments.rowid > (SELECT max(rowid) FROM attachments) - 1000
    AND own.import IS NULL AND paper.import IS NULL AND own.record_id <> paper.record_id
