-- Whether any item of the draft is accepted. After a merge, two drafts of one capture can both be.
ALTER TABLE ai_outputs ADD COLUMN taken INTEGER NOT NULL DEFAULT 0;

-- The fields of each document in which devices disagree. Derived, as is the next table.
CREATE TABLE disputes (
    id    TEXT NOT NULL,
    field TEXT NOT NULL,
    PRIMARY KEY (id, field)
) STRICT, WITHOUT ROWID;

-- The records of an accepted draft that is not the one that counts for its capture.
CREATE TABLE set_aside (
    id       TEXT PRIMARY KEY,
    qibit_id TEXT NOT NULL
) STRICT;
CREATE INDEX set_aside_by_capture ON set_aside (qibit_id);
CREATE INDEX ai_outputs_overruled ON ai_outputs (qibit_id) WHERE taken AND closed IS NOT NULL;

-- The rest belongs to this device alone.

-- The packs in the sync storage that this device has written, or merged whole.
CREATE TABLE packs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name   TEXT NOT NULL UNIQUE,
    size   INTEGER NOT NULL,
    pieces INTEGER NOT NULL
) STRICT;

-- Documents that have arrived and cannot be merged yet. needs is a document's id or a file's hash,
-- and is NULL for one that this version cannot read.
CREATE TABLE held (
    id    TEXT NOT NULL,
    needs TEXT,
    bytes BLOB NOT NULL
) STRICT;
CREATE INDEX held_by_id ON held (id);
CREATE INDEX held_by_need ON held (needs);

-- Each document, held document and file, with a pack that has all of it. With none, it is still to be sent.
CREATE TABLE placed (
    id   TEXT PRIMARY KEY,
    pack INTEGER
) STRICT;
CREATE INDEX placed_by_pack ON placed (pack);

-- The records that another device deleted, which no step here tells of.
CREATE TABLE deleted_elsewhere (
    id TEXT PRIMARY KEY,
    at TEXT NOT NULL
) STRICT;
CREATE INDEX deleted_elsewhere_by_time ON deleted_elsewhere (at);
