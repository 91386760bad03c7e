-- Whether a change from the instant ?2 on can alter where repayments in the currency ?1 went.
SELECT 1 FROM tab_replays WHERE currency = ?1 AND fixed_after >= ?2
UNION ALL
SELECT 1 FROM (SELECT DISTINCT person_id FROM tab_balances WHERE currency = ?1) AS member
CROSS JOIN repayments AS own ON own.person_id = member.person_id AND own.currency = ?1 AND created_at >= ?2
WHERE nature = 'forgiven' OR NOT EXISTS (
    SELECT 1 FROM tab_balances WHERE thread_id = own.thread_id AND currency = ?1 AND person_id = own.person_id
)
