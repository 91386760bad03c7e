-- The draft that stands for the capture, by the same order as `captures::current_draft`.
INSERT INTO inbox (qibit_id, number, written_at, ai_output_id, state, snoozed_until)
SELECT qibits.id, documents.number, qibits.written_at, draft.id, draft.state, draft.snoozed_until
FROM qibits
JOIN documents USING (id)
LEFT JOIN ai_outputs AS draft ON draft.id = (
    SELECT id FROM ai_outputs
    WHERE qibit_id = ?1 AND (taken OR closed IS NULL OR closed = 'rejected')
    ORDER BY taken DESC, id IS (SELECT ai_output_id FROM qibits WHERE id = ?1) DESC, rival, attempt DESC, id DESC
    LIMIT 1
)
WHERE qibits.id = ?1 AND (draft.id IS NULL OR draft.decision = 'pending')
    -- Not while a sync is still bringing the draft that was accepted elsewhere.
    AND (qibits.ai_output_id IS NULL OR EXISTS (SELECT 1 FROM ai_outputs WHERE id = qibits.ai_output_id))
