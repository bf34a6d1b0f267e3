-- A released step is never edited: a change is a further file. Times are seconds since 1970, in UTC.
-- The BLOB columns that hold structures are CBOR, with the keys that codec.cpp lists.

CREATE TABLE course (id TEXT NOT NULL);
INSERT INTO course VALUES (lower(hex(randomblob(8))));

CREATE TABLE users (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    login TEXT NOT NULL UNIQUE COLLATE NOCASE,
    name TEXT NOT NULL,
    role INTEGER NOT NULL,   -- 0 student, 1 assistant, 2 teacher
    sections TEXT NOT NULL,  -- one to a line
    aliases TEXT NOT NULL,   -- one to a line
    password TEXT NOT NULL DEFAULT '',
    is_active INTEGER NOT NULL DEFAULT 1
);

-- Only the digest of a secret is kept.
CREATE TABLE credentials (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest TEXT NOT NULL UNIQUE,
    kind INTEGER NOT NULL,   -- 0 set-up link, 1 sign-in link, 2 session, 3 API, 4 worker and 5 metrics token
    user INTEGER REFERENCES users,
    label TEXT NOT NULL,
    created INTEGER NOT NULL,
    expires INTEGER
);
CREATE INDEX credentials_by_user ON credentials (user);

CREATE TABLE assignments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    revision INTEGER REFERENCES revisions,  -- the one in use
    settings BLOB NOT NULL,
    is_exam INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE revisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments,
    author INTEGER NOT NULL REFERENCES users,
    uploaded INTEGER NOT NULL,
    files BLOB NOT NULL,
    regrades INTEGER NOT NULL,
    state INTEGER NOT NULL DEFAULT 0,  -- 0 being verified, 1 verified, 2 refused
    report TEXT NOT NULL DEFAULT '',
    outline BLOB
);

CREATE TABLE extensions (
    assignment INTEGER NOT NULL REFERENCES assignments,
    user INTEGER NOT NULL REFERENCES users,
    until INTEGER,
    extra_minutes INTEGER NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (assignment, user)
);

CREATE TABLE exam_devices (
    assignment INTEGER NOT NULL REFERENCES assignments,
    user INTEGER NOT NULL REFERENCES users,
    device TEXT NOT NULL,
    PRIMARY KEY (assignment, user)
);

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments,
    task TEXT NOT NULL,
    user INTEGER NOT NULL REFERENCES users,
    kind INTEGER NOT NULL,   -- 0 an attempt, 1 a try on the samples, 2 a try on the student's own input
    language TEXT NOT NULL,
    arrived INTEGER NOT NULL,
  section TEXT NOT NULL,   -- the sender's, at the time
    once TEXT,               -- the sender's key, which makes sending twice harmless
    UNIQUE (user, once)
);
CREATE INDEX submissions_by_student ON submissions (assignment, user);

CREATE TABLE sources (
    submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
    files BLOB NOT NULL,
    input BLOB NOT NULL
);

CREATE TABLE results (
    submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
    revision INTEGER NOT NULL REFERENCES revisions,
    verdict TEXT NOT NULL,
    score REAL,
    max_score REAL NOT NULL,
    is_questionable INTEGER NOT NULL,
    judged INTEGER NOT NULL
);

-- Apart from `results`, so that reading a class's grades reads none of them.
CREATE TABLE details (
    submission INTEGER PRIMARY KEY REFERENCES submissions ON DELETE CASCADE,
    record BLOB NOT NULL
);

-- A job is deleted in the transaction that stores its result, so only one result for it ever counts.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    submission INTEGER NOT NULL UNIQUE REFERENCES submissions ON DELETE CASCADE,
    revision INTEGER NOT NULL REFERENCES revisions,
    is_search INTEGER NOT NULL,
    lane INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    state INTEGER NOT NULL DEFAULT 0,  -- 0 waiting, 1 with the broker, 2 running
    starts INTEGER NOT NULL DEFAULT 0,
    sequence INTEGER,                  -- of the broker's message
    trouble TEXT NOT NULL DEFAULT ''
);
CREATE INDEX jobs_in_order ON jobs (state, turn, id);
CREATE INDEX jobs_by_lane ON jobs (lane, turn);

CREATE TABLE overrides (
    assignment INTEGER NOT NULL REFERENCES assignments,
    user INTEGER NOT NULL REFERENCES users,
    task TEXT NOT NULL,
    score REAL NOT NULL,
    reason TEXT NOT NULL,
    author INTEGER NOT NULL REFERENCES users,
    last_submission INTEGER NOT NULL,  -- the newest that there was when it was made
    PRIMARY KEY (assignment, user, task)
);

CREATE TABLE comments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    author INTEGER NOT NULL REFERENCES users,
    written INTEGER NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX comments_by_submission ON comments (submission);

CREATE TABLE log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    author INTEGER REFERENCES users,
    assignment INTEGER REFERENCES assignments,
    student INTEGER REFERENCES users,
    text TEXT NOT NULL
);
