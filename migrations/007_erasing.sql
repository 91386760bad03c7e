CREATE INDEX obligations_implied ON obligations (person_id) WHERE implied_by IS NOT NULL;
CREATE INDEX qibits_private ON qibits (id) WHERE private;

-- Derived from the documents. private lists the kept records that are hidden from models and agents.
CREATE TABLE erasures (
    id      TEXT PRIMARY KEY,
    private TEXT NOT NULL
) STRICT;

-- Each id or file hash that an erasure names, with the new document that stands in its place, if any.
CREATE TABLE erased (
    id        TEXT PRIMARY KEY,
    successor TEXT
) STRICT, WITHOUT ROWID;
CREATE INDEX erased_by_successor ON erased (successor) WHERE successor IS NOT NULL;

-- The rest belongs to this device alone.

-- Has a row from an erasure's commit until its words are out of the free pages, the log and the backups.
CREATE TABLE scrubs (number INTEGER PRIMARY KEY AUTOINCREMENT) STRICT;

-- Whether the pack may still hold something that was erased.
ALTER TABLE packs ADD COLUMN suspect INTEGER NOT NULL DEFAULT 0;
