SELECT
    count(*) FILTER (WHERE NOT asleep) AS waiting,
    count(*) FILTER (WHERE NOT asleep AND state = 'COMPLETE') AS ready,
    count(*) FILTER (WHERE asleep) AS snoozed,
    min(snoozed_until) FILTER (WHERE asleep) AS next_wake,
    (SELECT max(rowid) FROM qibits) IS NOT NULL AS ever_captured
FROM (SELECT state, snoozed_until, coalesce(snoozed_until, '') > ?1 AS asleep FROM inbox)
