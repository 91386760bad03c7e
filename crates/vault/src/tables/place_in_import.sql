INSERT INTO import_rows
SELECT id, import ->> 'id', import ->> 'line', inbox.ai_output_id, state
FROM inbox JOIN qibits ON id = qibit_id
WHERE qibit_id = ?1 AND inbox.ai_output_id IS NOT NULL
