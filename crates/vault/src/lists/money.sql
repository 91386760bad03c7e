-- Money from day ?1 to day ?2. What follows from a bill is left out, as is a debt that was written only to match its repayment.
SELECT id, date, created_at FROM transactions WHERE date BETWEEN ?1 AND ?2 AND NOT of_bill
UNION ALL
SELECT id, date, created_at FROM bills WHERE date BETWEEN ?1 AND ?2
UNION ALL
SELECT id, day, created_at FROM obligations WHERE day BETWEEN ?1 AND ?2 AND implied_by IS NULL AND NOT of_bill
    AND NOT EXISTS (SELECT 1 FROM transactions WHERE id = bill_id)
UNION ALL
SELECT id, date, created_at FROM repayments WHERE date BETWEEN ?1 AND ?2
UNION ALL
SELECT id, day, created_at FROM third_party_debts WHERE day BETWEEN ?1 AND ?2
UNION ALL
SELECT id, day, created_at FROM third_party_repayments WHERE day BETWEEN ?1 AND ?2
ORDER BY 2 DESC, 3 DESC
LIMIT ?3 OFFSET ?4
