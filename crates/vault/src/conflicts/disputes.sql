SELECT id, field FROM disputes
WHERE NOT (field = ?1 AND EXISTS (SELECT 1 FROM disputes AS other WHERE id = disputes.id AND field = ?2))
    -- An equal share follows the choice of its bill's amount.
    AND NOT (field = 'claim' AND EXISTS (
        SELECT 1 FROM obligations AS share JOIN disputes AS bill ON bill.id = share.bill_id AND bill.field = 'claim'
        WHERE share.id = disputes.id AND share.ways IS NOT NULL
    ))
    -- So does the debt that was written for a repayment, and one half of a netting follows the other.
    AND NOT (field = 'claim' AND EXISTS (
        SELECT 1 FROM obligations AS debt JOIN disputes AS paid ON paid.id = debt.implied_by AND paid.field = 'claim'
        WHERE debt.id = disputes.id
        UNION ALL
        SELECT 1 FROM repayments AS half CROSS JOIN repayments AS other USING (person_id, currency, nature)
        JOIN disputes AS also ON also.id = other.id AND also.field = 'claim'
        WHERE half.id = disputes.id AND nature = 'netted' AND half.direction = 'out' AND other.direction = 'in'
    ))
ORDER BY id, field
