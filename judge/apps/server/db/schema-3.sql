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
