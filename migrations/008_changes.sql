-- A mark for each area of the vault, replaced whenever something in that area changes. It is random
-- and no count, so that a restored or another vault never has a mark that a window has seen before.
CREATE TABLE changes (
    area TEXT PRIMARY KEY,
    mark INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

INSERT INTO changes
SELECT column1, random() FROM (VALUES ('inbox'), ('actions'), ('money'), ('notes'), ('names'), ('lessons'), ('settings'));
