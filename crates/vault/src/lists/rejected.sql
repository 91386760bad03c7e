-- A rejected capture that was read again since is no longer rejected.
SELECT qibit_id AS id, 'capture' AS kind, captured_at AS at, NULL AS step
FROM ai_outputs AS draft
WHERE decision = 'rejected' AND captured_at > '' AND NOT rival
AND NOT EXISTS (SELECT 1 FROM ai_outputs WHERE qibit_id = draft.qibit_id AND attempt > draft.attempt AND NOT rival)
