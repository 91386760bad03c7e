-- Who has a balance of their own in the tab of thread ?1 and currency ?2. An invoice becomes income debt by
-- debt, so someone who has one there keeps their debts apart.
SELECT debtor AS person_id FROM tab_debts WHERE thread_id = ?1 AND currency = ?2
UNION SELECT creditor FROM tab_debts WHERE thread_id = ?1 AND currency = ?2
UNION SELECT person_id FROM repayments WHERE thread_id = ?1 AND currency = ?2 AND in_tab
EXCEPT SELECT person_id FROM obligations WHERE thread_id = ?1 AND currency = ?2 AND NOT of_bill AND nature = 'invoice'
EXCEPT VALUES ('me'), ('others')
