-- Version 0.1.0 stored each share by itself. It let them come to more than their expense, and two devices
-- could each split an expense, or change one side.
INSERT INTO disputes
SELECT bill.id, ?2
FROM transactions AS bill
JOIN obligations AS share ON share.bill_id = bill.id AND share.direction = 'owed_to_me'
WHERE bill.id = ?1 AND NOT bill.of_bill
GROUP BY bill.id
HAVING sum(share.amount_minor) FILTER (WHERE share.currency = bill.currency) > bill.amount_minor
    OR count(share.ways) > min(share.ways)
    OR max(share.ways IS NOT NULL AND (share.currency <> bill.currency OR abs(share.amount_minor - bill.amount_minor / share.ways) > 1))
    -- A split by hand always left the owner a share.
    OR (count(share.ways) = min(share.ways) AND max(share.ai_output_id) IS NULL)
UNION
SELECT bill_id, ?2 FROM stray_shares WHERE bill_id = ?1
