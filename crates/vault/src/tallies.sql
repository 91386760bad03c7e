-- Each item's last decision, unless that was undone.
SELECT interpreter = 'built-in', confidence, count(*), count(*) FILTER (WHERE detail = 'accepted')
FROM (
    SELECT max(rowid), draft_id, item, detail, confidence FROM events WHERE name = ?1 AND at >= ?2 GROUP BY draft_id, item
)
CROSS JOIN ai_outputs ON id = draft_id
WHERE interpreter <> 'import' AND (closed = 'rejected' OR reviews ->> concat(item) ->> 'decision' <> 'pending')
GROUP BY 1, 2
