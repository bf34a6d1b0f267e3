-- What a student has typed and may not have sent. During an exam that hides earlier work they write to a row of
-- its own, so that the hidden draft is still there afterwards.
CREATE TABLE drafts (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user INTEGER NOT NULL REFERENCES users,
    task TEXT NOT NULL,
    language TEXT NOT NULL,  -- empty until one is chosen
    is_of_exam INTEGER NOT NULL,
    saved INTEGER NOT NULL,
    files BLOB NOT NULL,
    PRIMARY KEY (assignment, user, task, language, is_of_exam)
);

-- An assignment's files as teachers edit them: a version, and the files that differ from it.
CREATE TABLE working_copies (
    assignment INTEGER PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
    base INTEGER NOT NULL REFERENCES revisions ON DELETE CASCADE,
    is_outdated INTEGER NOT NULL DEFAULT 0  -- another version has been put into use since
);

CREATE TABLE working_files (
    assignment INTEGER NOT NULL REFERENCES working_copies ON DELETE CASCADE,
    name TEXT NOT NULL,
    digest TEXT,  -- null, as are the bytes, for a file that is removed
    bytes BLOB,
    PRIMARY KEY (assignment, name)
);

-- A trial is an assignment that only teachers reach, on which a working copy is verified and tried.
ALTER TABLE assignments ADD COLUMN trial_of INTEGER REFERENCES assignments;
ALTER TABLE assignments ADD COLUMN trial_key TEXT;
CREATE UNIQUE INDEX assignments_by_trial ON assignments (trial_of);
