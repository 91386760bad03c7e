SELECT 'Record ' || target_id || ' comes from a capture or draft that is missing: ' || source_id || '.'
FROM links
WHERE source_id NOT IN (SELECT id FROM qibits) AND source_id NOT IN (SELECT id FROM ai_outputs)
UNION ALL
SELECT 'Record ' || record_id || ' refers to ' || target_id || ', which is missing or deleted.'
FROM refs
WHERE NOT EXISTS (SELECT 1 FROM documents WHERE id = target_id AND live)
UNION ALL
SELECT 'Draft ' || id || ' is of a capture that is missing.'
FROM ai_outputs
WHERE qibit_id NOT IN (SELECT id FROM qibits)
UNION ALL
SELECT 'Draft ' || draft.id || ' is accepted, but is not the one that counts for its capture.'
FROM ai_outputs AS draft
JOIN qibits ON qibits.id = draft.qibit_id
WHERE draft.accepted AND qibits.ai_output_id IS NOT draft.id
UNION ALL
SELECT 'Capture ' || qibit_id || ' has more than one draft in force.'
FROM ai_outputs
WHERE decision IN ('pending', 'accepted')
GROUP BY qibit_id
HAVING count(*) > 1 + (count(DISTINCT rival) = 2 AND max(accepted) = 0)
