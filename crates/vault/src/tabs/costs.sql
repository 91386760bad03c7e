-- What thread ?1 cost in each currency: in all, and the owner.
SELECT currency, sum(total) AS total, sum(mine) AS mine FROM (
    SELECT currency, iif(nature IS 'refund', -amount_minor, amount_minor) AS total, iif(nature IS 'refund', -amount_minor, max(0, amount_minor - coalesce((
        SELECT sum(share.amount_minor) FROM obligations AS share
        WHERE share.bill_id = expense.id AND share.currency = expense.currency AND share.direction = 'owed_to_me'
    ), 0))) AS mine
    FROM transactions AS expense
    WHERE thread_id = ?1 AND NOT of_bill AND nature IS NOT 'transfer' AND (direction = 'in') = (nature IS 'refund')
    UNION ALL
    SELECT currency, amount_minor, amount_minor FROM obligations
    WHERE thread_id = ?1 AND NOT of_bill AND nature = 'share' AND direction = 'i_owe' AND currency IS NOT NULL
    UNION ALL
    SELECT currency, 0, minor FROM forgiven_shares WHERE thread_id = ?1
    UNION ALL
    SELECT currency, total_minor, mine_minor FROM tab_costs WHERE thread_id = ?1
)
GROUP BY currency
