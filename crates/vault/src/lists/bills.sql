-- With the expenses from version 0.1.0 that have shares.
SELECT id, date, created_at FROM bills
UNION ALL
SELECT id, date, created_at FROM transactions INDEXED BY transactions_of_no_bill
WHERE NOT of_bill AND EXISTS (SELECT 1 FROM obligations WHERE bill_id = transactions.id)
