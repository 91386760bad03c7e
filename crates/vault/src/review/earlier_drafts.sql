-- Of the 200 latest drafts written by time ?2 and still waiting, those other than ?1 that hold a debt and the name ?3.
WHERE id IN (
    SELECT ai_output_id FROM inbox
    WHERE written_at <= ?2 AND ai_output_id <> ?1
    ORDER BY written_at DESC
    LIMIT 200
)
AND (instr(proposed, '"obligation"') OR instr(reviews, '"obligation"'))
AND instr(lower(proposed || reviews), lower(?3))
