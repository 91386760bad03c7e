-- Active threads with nothing to do, and when anything last happened in each.
SELECT id, max(
    coalesce((SELECT max(created_at) FROM refs WHERE target_id = threads.id), created_at),
    coalesce((
        SELECT max(done_on) || 'T12:00:00Z' FROM refs CROSS JOIN actions ON actions.id = record_id
        WHERE target_id = threads.id
    ), '')
) AS touched
FROM threads
WHERE stage = 'active' AND NOT EXISTS (
    SELECT 1 FROM refs INDEXED BY refs_to_do WHERE target_id = threads.id AND to_do = 1
)
ORDER BY name_key
