-- A private capture never goes to a model or an agent. author is the agent or model that sent one.
ALTER TABLE qibits ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE qibits ADD COLUMN author TEXT;
CREATE INDEX qibits_from_agents ON qibits (written_at) WHERE source = 'agent';

-- A rival is a second reading, which stands beside a capture's own draft.
ALTER TABLE ai_outputs ADD COLUMN rival INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ai_outputs ADD COLUMN author TEXT;
ALTER TABLE ai_outputs ADD COLUMN remark TEXT;

-- The profiles that the owner has added or changed.
CREATE TABLE profiles (
    id           TEXT PRIMARY KEY,
    name         TEXT NOT NULL,
    purpose      TEXT NOT NULL,
    instructions TEXT NOT NULL
) STRICT;

-- The rest belongs to this device alone. No key is ever stored here.

CREATE TABLE profile_models (
    profile TEXT PRIMARY KEY,
    model   TEXT NOT NULL
) STRICT;

-- due_at is set while a run waits for its turn, and is '' while a process is working on it.
CREATE TABLE runs (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    subject_id TEXT,
    parent_id  TEXT,
    state      TEXT NOT NULL,
    due_at     TEXT,
    run        TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_subject ON runs (subject_id);
CREATE INDEX runs_by_parent ON runs (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX runs_under_way ON runs (due_at) WHERE due_at IS NOT NULL;

-- The body of each request, for the owner to see exactly what was sent.
CREATE TABLE run_requests (
    number INTEGER PRIMARY KEY,
    run_id TEXT NOT NULL,
    at     TEXT NOT NULL,
    url    TEXT NOT NULL,
    body   TEXT NOT NULL
) STRICT;
CREATE INDEX run_requests_by_run ON run_requests (run_id);

-- Events hold no content: detail is one of a fixed set of words.
CREATE TABLE events (
    at          TEXT NOT NULL,
    name        TEXT NOT NULL,
    run_id      TEXT,
    detail      TEXT,
    draft_id    TEXT,
    item        INTEGER,
    confidence  INTEGER
) STRICT;
CREATE INDEX events_by_name ON events (name, at);
