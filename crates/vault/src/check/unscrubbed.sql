SELECT 'Erased words are still in the vault’s files. Close other QiLife windows, free some disk space, and open it again.'
FROM scrubs LIMIT 1
