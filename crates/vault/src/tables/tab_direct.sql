-- What each person owes the owner in that tab, apart from its bills.
SELECT person_id, sum(minor) FROM (
    SELECT person_id, iif(direction = 'owed_to_me', amount_minor, -amount_minor) AS minor
    FROM obligations WHERE thread_id = ?1 AND currency = ?2 AND NOT of_bill
    UNION ALL
    SELECT person_id, iif(direction = 'out', amount_minor, -amount_minor) FROM repayments WHERE thread_id = ?1 AND currency = ?2
    UNION ALL
    SELECT person_id, amount_minor FROM tab_placements WHERE thread_id = ?1 AND currency = ?2 AND from_outside
)
GROUP BY person_id
