INSERT INTO inbox (qibit_id, number, written_at, ai_output_id, state, snoozed_until)
SELECT qibits.id, documents.number, qibits.written_at, draft.id, draft.state, draft.snoozed_until
FROM qibits
JOIN documents USING (id)
LEFT JOIN ai_outputs AS draft ON draft.qibit_id = qibits.id
WHERE qibits.id = ?1 AND (draft.id IS NULL OR (draft.decision = 'pending' AND (NOT draft.rival OR draft.id = qibits.ai_output_id)))
ORDER BY draft.attempt DESC
LIMIT 1
