-- Every record of money, once. What follows from a bill is left out, as is a debt that was written only to match its repayment.
-- minor is negative for what left the owner. Of a bill it is the owner's share.
SELECT id, date, created_at, title, category, currency, thread_id, account_id, other_account_id, parts,
    CASE WHEN nature = 'transfer' THEN 'transfer' WHEN (direction = 'in') = (nature IS 'refund') THEN 'spending' ELSE 'income' END AS kind,
    iif(direction = 'in', 1, -1) * max(0, amount_minor - iif(direction = 'in', 0, coalesce((
        SELECT sum(share.amount_minor) FROM obligations AS share
        WHERE share.bill_id = transactions.id AND share.currency = transactions.currency AND share.direction = 'owed_to_me'
    ), 0))) AS minor
FROM transactions WHERE NOT of_bill
UNION ALL
SELECT id, date, created_at, title, category, currency, thread_id, account_id, NULL AS other_account_id, NULL AS parts,
    'spending' AS kind, -coalesce(my_share_minor, 0) AS minor
FROM bills
UNION ALL
SELECT id, day AS date, created_at, title, category, currency, thread_id, account_id, NULL AS other_account_id, NULL AS parts,
    iif(nature = 'share' AND direction = 'i_owe', 'spending', 'debt') AS kind,
    iif(direction = 'i_owe' AND nature IS NULL, 1, iif(direction = 'owed_to_me' AND nature IS NOT NULL, 1, -1)) * amount_minor AS minor
FROM obligations WHERE implied_by IS NULL AND NOT of_bill AND NOT EXISTS (SELECT 1 FROM transactions WHERE id = bill_id)
UNION ALL
SELECT id, date, created_at, title, NULL AS category, currency, thread_id, account_id, NULL AS other_account_id, NULL AS parts,
    'debt' AS kind, iif(direction = 'in', 1, -1) * amount_minor AS minor
FROM repayments
UNION ALL
SELECT id, day AS date, created_at, title, NULL AS category, currency, thread_id, NULL AS account_id, NULL AS other_account_id, NULL AS parts,
    'debt' AS kind, 0 AS minor
FROM third_party_debts
UNION ALL
SELECT id, day AS date, created_at, title, NULL AS category, currency, thread_id, NULL AS account_id, NULL AS other_account_id, NULL AS parts,
    'debt' AS kind, 0 AS minor
FROM third_party_repayments
