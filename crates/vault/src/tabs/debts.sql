-- Who owes whom in the tab of thread ?1. A member who is square is there with zero.
SELECT currency, debtor, creditor, amount_minor FROM tab_debts
WHERE thread_id = ?1 AND ('me' NOT IN (debtor, creditor) OR 'others' IN (debtor, creditor))
UNION ALL
SELECT currency, person_id, 'me', direct_minor FROM tab_balances WHERE thread_id = ?1
UNION ALL
SELECT currency, person_id, 'me', iif(direction = 'owed_to_me', amount_minor, -amount_minor) FROM open_debts
WHERE thread_id = ?1 AND currency IS NOT NULL
UNION ALL
SELECT DISTINCT currency, person_id, 'me', 0 FROM obligations WHERE thread_id = ?1 AND NOT of_bill AND currency IS NOT NULL
