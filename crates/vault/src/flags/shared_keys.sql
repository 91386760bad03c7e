-- The records that share a key. Equal rows of a bank's files are many, and are never duplicates of each other.
SELECT key, id FROM likeness WHERE key IN (
    SELECT key FROM likeness INDEXED BY likeness_shared
    WHERE shared = 1 AND NOT EXISTS (
        SELECT 1 FROM links CROSS JOIN qibits ON qibits.id = source_id
        WHERE target_id = likeness.id AND relationship = 'created_from' AND import ->> 'format' = 'bank'
    )
)
