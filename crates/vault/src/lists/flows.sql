-- A record is in its own bucket and in its thread's.
SELECT flows.*
FROM flows
LEFT JOIN threads ON threads.id = flows.thread_id
WHERE date BETWEEN ?1 AND ?2 AND CASE
    WHEN ?3 IS NOT NULL THEN ?3 IN (flows.thread_id, flows.bucket_id, threads.bucket_id)
        OR EXISTS (SELECT 1 FROM refs WHERE refs.record_id = flows.record_id AND target_id = ?3)
    ELSE threads.apart IS NOT 1
        AND NOT EXISTS (SELECT 1 FROM buckets WHERE apart AND id IN (flows.bucket_id, threads.bucket_id))
END
ORDER BY date DESC
