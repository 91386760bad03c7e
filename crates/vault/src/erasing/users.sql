-- The documents whose rows name the erased document ?1.
SELECT record_id AS id FROM refs WHERE target_id = ?1
UNION SELECT target_id FROM links WHERE source_id = ?1 AND relationship = 'created_from'
UNION SELECT document_id FROM links WHERE target_id = ?1
UNION SELECT id FROM actions WHERE series_id = ?1
UNION SELECT id FROM obligations WHERE bill_id = ?1 AND NOT of_bill
UNION SELECT id FROM stray_shares WHERE bill_id = ?1
UNION SELECT id FROM obligations INDEXED BY obligations_implied WHERE implied_by = ?1
UNION SELECT id FROM repayments WHERE debt_id = ?1
UNION SELECT id FROM qibits WHERE ai_output_id = ?1
UNION SELECT id FROM joins WHERE record_id = ?1
