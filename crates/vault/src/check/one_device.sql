-- What one device never does by itself. Two honest ones can, and it is then a flag and no fault.
SELECT 'Record ' || record_id || ' refers to ' || target_id || ', which is deleted.'
FROM refs
JOIN documents ON id = target_id AND NOT live
WHERE NOT EXISTS (SELECT 1 FROM erased WHERE successor = target_id)
UNION ALL
SELECT 'Record ' || target_id || ' comes from a capture or draft that was withdrawn: ' || source_id || '.'
FROM links
JOIN documents ON id = source_id AND NOT live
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
