-- Money from day ?1 to day ?2. A debt that was written only to match its repayment is left out.
SELECT id, date, created_at FROM transactions WHERE date BETWEEN ?1 AND ?2
UNION ALL
SELECT id, day, created_at FROM obligations WHERE day BETWEEN ?1 AND ?2 AND implied_by IS NULL
UNION ALL
SELECT id, date, created_at FROM repayments WHERE date BETWEEN ?1 AND ?2
ORDER BY 2 DESC, 3 DESC
LIMIT ?3 OFFSET ?4
