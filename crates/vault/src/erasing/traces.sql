-- Each statement is given the erased ids as `gone`, and their texts and titles as `words`.

-- A step that is about one thing quotes it, and goes whole.
DELETE FROM undo_steps
WHERE (instr(label, '“') AND (subject_id IN gone OR id IN (SELECT step_id FROM undo_changes WHERE document_id IN gone)))
    OR (subject_id IS NULL AND EXISTS (SELECT 1 FROM words WHERE instr(label, '“' || value)));

-- A step of many things keeps the others.
DELETE FROM undo_changes
WHERE document_id IN gone
    OR (step_id, part_id) IN (SELECT step_id, part_id FROM undo_changes WHERE document_id IN gone)
    OR step_id NOT IN (SELECT id FROM undo_steps);
UPDATE undo_steps SET subject_id = NULL WHERE subject_id IN gone;
DELETE FROM undo_steps WHERE id NOT IN (SELECT step_id FROM undo_changes);

DELETE FROM import_ticks WHERE qibit_id IN gone;

DELETE FROM runs
WHERE subject_id IN gone
    OR (due_at IS NULL AND EXISTS (SELECT 1 FROM (SELECT * FROM gone UNION ALL SELECT * FROM words) WHERE instr(run, value)));
DELETE FROM run_requests
WHERE run_id NOT IN (SELECT id FROM runs)
    OR EXISTS (SELECT 1 FROM (SELECT * FROM gone UNION ALL SELECT * FROM words) WHERE instr(body, value));

DELETE FROM local_settings
WHERE name IN unsent AND EXISTS (
    SELECT 1 FROM words WHERE instr(words.value, local_settings.value) OR instr(local_settings.value, words.value)
);
