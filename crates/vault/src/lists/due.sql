-- Open actions due by day ?1, latest first. A turn starts with the day, and `~~` sorts after any time.
INDEXED BY actions_in_turn
WHERE done = 0 AND someday = 0 AND turn < ?1 || '~~'
ORDER BY turn DESC
LIMIT ?2
