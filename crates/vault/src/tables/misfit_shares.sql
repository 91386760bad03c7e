-- One device keeps a bill's equal shares in step with it. Two can each split it, or change one side.
INSERT INTO disputes
SELECT bill.id, ?2
FROM transactions AS bill
JOIN obligations AS share ON share.bill_id = bill.id AND share.ways IS NOT NULL AND share.direction = 'owed_to_me'
WHERE bill.id = ?1
GROUP BY bill.id
HAVING count(*) > min(share.ways) OR sum(share.amount_minor) > bill.amount_minor
    OR max(share.currency <> bill.currency OR abs(share.amount_minor - bill.amount_minor / share.ways) > 1)
    -- A split by hand always leaves the owner a share.
    OR (count(*) = min(share.ways) AND max(share.ai_output_id) IS NULL)
