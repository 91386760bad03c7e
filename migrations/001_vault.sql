-- "QiLf"
PRAGMA application_id = 1365855334;

-- The source of truth: one Automerge document for each capture, draft, record and lesson.
-- A deleted record keeps its document, with live = 0, and has no row anywhere else.
CREATE TABLE documents (
    number INTEGER PRIMARY KEY,
    id     TEXT NOT NULL UNIQUE,
    kind   TEXT NOT NULL,
    live   INTEGER NOT NULL,
    bytes  BLOB NOT NULL
) STRICT;

-- The bytes of attached files, each stored once.
CREATE TABLE blobs (
    sha256 TEXT PRIMARY KEY,
    bytes  BLOB NOT NULL
) STRICT;

-- Everything from here to the search index is derived from the documents, and can be rebuilt.
-- Instants are UTC. A date and its time are wall-clock in the zone beside them.
-- Money is whole minor units of an ISO 4217 currency.

CREATE TABLE qibits (
    id           TEXT PRIMARY KEY,
    text         TEXT NOT NULL,
    written_at   TEXT NOT NULL,
    zone         TEXT NOT NULL,
    locale       TEXT NOT NULL,
    source       TEXT NOT NULL,
    attachments  TEXT NOT NULL,
    ai_output_id TEXT
) STRICT;
CREATE INDEX qibits_by_time ON qibits (written_at);

CREATE TRIGGER qibits_keep_their_text BEFORE UPDATE OF text ON qibits WHEN new.text IS NOT old.text
BEGIN
    SELECT raise(ABORT, 'the text of a capture never changes');
END;

CREATE TABLE ai_outputs (
    id            TEXT PRIMARY KEY,
    qibit_id      TEXT NOT NULL,
    captured_at   TEXT NOT NULL,
    attempt       INTEGER NOT NULL,
    interpreter   TEXT NOT NULL,
    accepted      INTEGER NOT NULL,
    decision      TEXT NOT NULL,
    state         TEXT NOT NULL,
    closed        TEXT,
    snoozed_until TEXT,
    proposed      TEXT NOT NULL,
    reviews       TEXT NOT NULL,
    round         TEXT NOT NULL,
    literal       TEXT NOT NULL
) STRICT;
CREATE INDEX ai_outputs_by_capture ON ai_outputs (qibit_id, attempt);

-- Captures with a pending draft, and those with no draft yet.
CREATE TABLE inbox (
    qibit_id      TEXT PRIMARY KEY,
    number        INTEGER NOT NULL,
    written_at    TEXT NOT NULL,
    ai_output_id  TEXT,
    state         TEXT,
    snoozed_until TEXT
) STRICT;
CREATE INDEX inbox_by_time ON inbox (written_at, number);

CREATE TABLE actions (
    id           TEXT PRIMARY KEY,
    title        TEXT NOT NULL,
    done         INTEGER NOT NULL,
    waiting      INTEGER NOT NULL,
    priority     TEXT,
    date         TEXT,
    time         TEXT,
    zone         TEXT,
    rrule        TEXT,
    minutes      INTEGER,
    place        TEXT,
    job          TEXT,
    series_id    TEXT,
    series_start TEXT,
    amount_minor INTEGER,
    currency     TEXT,
    people       TEXT NOT NULL,
    thread_id    TEXT,
    bucket_id    TEXT,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;
CREATE INDEX actions_by_state ON actions (done, date IS NULL, date, time, created_at);
CREATE INDEX actions_by_series ON actions (series_id) WHERE series_id IS NOT NULL;
CREATE INDEX actions_with_durations ON actions (created_at) WHERE minutes IS NOT NULL;
CREATE INDEX actions_by_title ON actions (title COLLATE NOCASE, date);

CREATE TABLE transactions (
    id           TEXT PRIMARY KEY,
    title        TEXT NOT NULL,
    direction    TEXT NOT NULL,
    amount_minor INTEGER NOT NULL,
    currency     TEXT NOT NULL,
    date         TEXT NOT NULL,
    time         TEXT,
    zone         TEXT NOT NULL,
    category     TEXT,
    nature       TEXT,
    people       TEXT NOT NULL,
    thread_id    TEXT,
    bucket_id    TEXT,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;
CREATE INDEX transactions_by_date ON transactions (date, created_at);

CREATE TABLE obligations (
    id           TEXT PRIMARY KEY,
    title        TEXT NOT NULL,
    person_id    TEXT NOT NULL,
    direction    TEXT NOT NULL,
    amount_minor INTEGER,
    currency     TEXT,
    thing        TEXT,
    date         TEXT,
    time         TEXT,
    zone         TEXT,
    category     TEXT,
    nature       TEXT,
    bill_id      TEXT,
    ways         INTEGER,
    implied_by   TEXT,
    thread_id    TEXT,
    bucket_id    TEXT,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;
CREATE INDEX obligations_by_person ON obligations (person_id);
CREATE INDEX obligations_by_time ON obligations (created_at);
CREATE INDEX obligations_by_title ON obligations (title COLLATE NOCASE, date);
CREATE INDEX obligations_by_bill ON obligations (bill_id) WHERE bill_id IS NOT NULL;

CREATE TABLE repayments (
    id           TEXT PRIMARY KEY,
    title        TEXT NOT NULL,
    person_id    TEXT NOT NULL,
    direction    TEXT NOT NULL,
    amount_minor INTEGER,
    currency     TEXT,
    thing        TEXT,
    date         TEXT NOT NULL,
    time         TEXT,
    zone         TEXT NOT NULL,
    thread_id    TEXT,
    bucket_id    TEXT,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;
CREATE INDEX repayments_by_person ON repayments (person_id);
CREATE INDEX repayments_by_date ON repayments (date, created_at);

CREATE TABLE notes (
    id           TEXT PRIMARY KEY,
    text         TEXT NOT NULL,
    people       TEXT NOT NULL,
    thread_id    TEXT,
    bucket_id    TEXT,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;
CREATE INDEX notes_by_time ON notes (created_at);

-- Names are not UNIQUE: two honest devices can both create "Sam". name_key is the name in lower case.
CREATE TABLE people (
    id           TEXT PRIMARY KEY,
    name         TEXT NOT NULL,
    name_key     TEXT NOT NULL,
    aliases      TEXT NOT NULL,
    bucket_id    TEXT,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;
CREATE INDEX people_by_name ON people (name_key);

CREATE TABLE threads (
    id           TEXT PRIMARY KEY,
    name         TEXT NOT NULL,
    name_key     TEXT NOT NULL,
    bucket_id    TEXT,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;
CREATE INDEX threads_by_name ON threads (name_key);

CREATE TABLE buckets (
    id           TEXT PRIMARY KEY,
    name         TEXT NOT NULL,
    name_key     TEXT NOT NULL,
    purpose      TEXT NOT NULL,
    created_at   TEXT NOT NULL,
    qibit_id     TEXT,
    ai_output_id TEXT
) STRICT;

CREATE TABLE lessons (
    id    TEXT PRIMARY KEY,
    about TEXT NOT NULL,
    words TEXT NOT NULL,
    means TEXT NOT NULL
) STRICT;

-- The actions that are handed to someone else. document_id is the action's id.
CREATE TABLE jobs (
    document_id    TEXT PRIMARY KEY,
    scope          TEXT,
    proof          TEXT,
    escrow         TEXT,
    currency       TEXT,
    funded_minor   INTEGER,
    paid_minor     INTEGER,
    returned_minor INTEGER,
    funded_at      TEXT,
    live_since     TEXT
) STRICT;

-- document_id is a capture, or a job whose proof it is.
CREATE TABLE attachments (
    document_id TEXT NOT NULL,
    sha256      TEXT NOT NULL,
    name        TEXT NOT NULL,
    size        INTEGER NOT NULL,
    PRIMARY KEY (document_id, sha256, name)
) STRICT;

-- Readiness and questions, for each item of a draft and for each job (whose item is NULL).
CREATE TABLE task_ai_completion (
    document_id  TEXT NOT NULL,
    item         INTEGER,
    state        TEXT NOT NULL,
    score        INTEGER NOT NULL,
    auto_filled  TEXT NOT NULL,
    completed_at TEXT
) STRICT;
CREATE INDEX task_ai_completion_by_document ON task_ai_completion (document_id);

CREATE TABLE task_ai_questions (
    id                TEXT NOT NULL,
    document_id       TEXT NOT NULL,
    item              INTEGER,
    field             TEXT NOT NULL,
    type              TEXT NOT NULL,
    question          TEXT NOT NULL,
    asked_at          TEXT,
    answer            TEXT,
    answered_at       TEXT,
    confidence_before INTEGER,
    confidence_after  INTEGER,
    PRIMARY KEY (document_id, id)
) STRICT;
CREATE INDEX task_ai_questions_by_id ON task_ai_questions (id);

-- Provenance. A type is a table's name, and document_id is the document that the row derives from.
CREATE TABLE links (
    source_type  TEXT NOT NULL,
    source_id    TEXT NOT NULL,
    target_type  TEXT NOT NULL,
    target_id    TEXT NOT NULL,
    relationship TEXT NOT NULL,
    document_id  TEXT NOT NULL,
    PRIMARY KEY (document_id, source_id, target_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX links_by_source ON links (source_id);
CREATE INDEX links_by_target ON links (target_id);

-- The people, thread and bucket that each record refers to.
CREATE TABLE refs (
    record_id TEXT NOT NULL,
    target_id TEXT NOT NULL,
    PRIMARY KEY (record_id, target_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX refs_by_target ON refs (target_id);

-- Its rowid is the document's number.
CREATE VIRTUAL TABLE search USING fts5 (words, tokenize = 'unicode61 remove_diacritics 2');

-- The rest belongs to this device alone.

CREATE TABLE undo_steps (
    id     INTEGER PRIMARY KEY,
    cause  TEXT NOT NULL,
    label  TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX undo_steps_by_state ON undo_steps (undone, id);

-- A change is two points in a document's own history, so no value is stored twice.
CREATE TABLE undo_changes (
    id           INTEGER PRIMARY KEY,
    step_id      INTEGER NOT NULL REFERENCES undo_steps ON DELETE CASCADE,
    qibit_id     TEXT,
    document_id  TEXT NOT NULL,
    heads_before BLOB NOT NULL,
    heads_after  BLOB NOT NULL
) STRICT;
CREATE INDEX undo_changes_by_step ON undo_changes (step_id);
CREATE INDEX undo_changes_by_capture ON undo_changes (qibit_id) WHERE qibit_id IS NOT NULL;

CREATE TABLE local_settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
