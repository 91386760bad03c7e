-- What private captures made or changed. Their drafts also know of what has been deleted since.
SELECT target_id AS id FROM qibits INDEXED BY qibits_private CROSS JOIN links ON source_id = qibits.id
WHERE private AND target_type <> ''
UNION
SELECT documents.id FROM erasures CROSS JOIN json_each(erasures.private) CROSS JOIN documents ON documents.id = value
UNION
SELECT documents.id FROM qibits INDEXED BY qibits_private
CROSS JOIN ai_outputs ON qibit_id = qibits.id AND taken
CROSS JOIN json_each(reviews) AS review
CROSS JOIN json_each(review.value -> 'records') AS written
CROSS JOIN documents ON documents.id = written.value
WHERE private
