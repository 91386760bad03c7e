SELECT id, field FROM disputes
WHERE NOT (field = ?1 AND EXISTS (SELECT 1 FROM disputes AS other WHERE id = disputes.id AND field = ?2))
    -- An equal share follows the choice of its bill's amount.
    AND NOT (field = 'claim' AND EXISTS (
        SELECT 1 FROM obligations AS share JOIN disputes AS bill ON bill.id = share.bill_id AND bill.field = 'claim'
        WHERE share.id = disputes.id AND share.ways IS NOT NULL
    ))
ORDER BY id, field
