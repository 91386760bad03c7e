SELECT 'Record ' || target_id || ' comes from a capture or draft that is missing: ' || source_id || '.'
FROM links
WHERE source_id NOT IN (SELECT id FROM documents)
UNION ALL
SELECT 'Record ' || record_id || ' refers to ' || target_id || ', which is missing.'
FROM refs
WHERE target_id NOT IN (SELECT id FROM documents)
UNION ALL
SELECT 'Draft ' || id || ' is of a capture that is missing.'
FROM ai_outputs
WHERE qibit_id NOT IN (SELECT id FROM documents)
