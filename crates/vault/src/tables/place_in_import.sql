INSERT INTO import_rows
SELECT
    qibits.id, import ->> 'id', import ->> 'line', draft.id, draft.state, item ->> 'direction',
    CAST(replace(item ->> '$.money.amount', '.', '') AS INTEGER), item ->> '$.money.currency', item ->> 'date'
FROM inbox
JOIN qibits ON qibits.id = inbox.qibit_id
JOIN ai_outputs AS draft ON draft.id = inbox.ai_output_id
LEFT JOIN (SELECT proposed -> '$.items."1"' AS item, id FROM ai_outputs) AS first ON first.id = draft.id AND import ->> 'format' = 'bank'
WHERE inbox.qibit_id = ?1
