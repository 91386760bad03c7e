-- What has a row, and was made from the document ?1.
SELECT id FROM ai_outputs WHERE qibit_id = ?1
UNION ALL
SELECT target_id FROM links
WHERE source_id = ?1 AND source_type = 'qibits' AND relationship = 'created_from'
    AND target_type NOT IN ('people', 'threads', 'buckets', 'accounts')
UNION ALL
SELECT id FROM actions WHERE series_id = ?1
UNION ALL
SELECT id FROM obligations WHERE bill_id = ?1 AND NOT of_bill
UNION ALL
SELECT id FROM stray_shares WHERE bill_id = ?1
UNION ALL
SELECT id FROM obligations INDEXED BY obligations_implied WHERE implied_by = ?1
