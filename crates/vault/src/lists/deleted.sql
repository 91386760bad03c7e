-- One row for each record that a step deleted, so that those deleted together come back one by one.
SELECT documents.id, kind, at, undo_changes.id AS step, cause, label
FROM undo_steps INDEXED BY undo_steps_that_delete
CROSS JOIN undo_changes ON step_id = undo_steps.id
CROSS JOIN documents ON documents.id = document_id
WHERE undone = 0 AND cause = 'delete' AND at > '' AND NOT live AND kind NOT IN ('lesson', 'category', 'hush', 'profile', 'home_currency', 'erasure')
UNION ALL
SELECT id, kind, at, -number, 'delete', 'Deleted elsewhere'
FROM deleted_elsewhere INDEXED BY deleted_elsewhere_by_time
CROSS JOIN documents USING (id)
WHERE at > '' AND NOT live
