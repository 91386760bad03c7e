-- Active threads with nothing to do, and when anything last happened in each.
SELECT id, coalesce((SELECT max(day) FROM refs WHERE target_id = threads.id), substr(created_at, 1, 10)) AS touched
FROM threads
WHERE stage = 'active' AND NOT EXISTS (
    SELECT 1 FROM refs INDEXED BY refs_to_do WHERE target_id = threads.id AND to_do = 1
)
ORDER BY name_key
