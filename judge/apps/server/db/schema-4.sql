-- Courses. What there is becomes the first. The table `course` keeps the server's own id.
CREATE TABLE courses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    is_archived INTEGER NOT NULL DEFAULT 0,
    late_days INTEGER NOT NULL DEFAULT 0
);
INSERT INTO courses (id, title) VALUES (1, '');

CREATE TABLE members (
    course INTEGER NOT NULL REFERENCES courses,
    user INTEGER NOT NULL REFERENCES users,
    role INTEGER NOT NULL,   -- 0 student, 1 assistant, 2 teacher
    sections TEXT NOT NULL,  -- one to a line
    is_active INTEGER NOT NULL,
    team TEXT NOT NULL DEFAULT '',  -- as the roster names it
    PRIMARY KEY (course, user)
);
CREATE INDEX members_by_user ON members (user);
CREATE INDEX members_by_section ON members (course, role, is_active, sections);
INSERT INTO members (course, user, role, sections, is_active) SELECT 1, id, role, sections, is_active FROM users;

-- From here on, `users.is_active` says whether they are an administrator or are active in any course.
ALTER TABLE users ADD COLUMN is_admin INTEGER NOT NULL DEFAULT 0;
UPDATE users SET is_admin = role = 2 AND is_active;
DROP INDEX users_by_section;
ALTER TABLE users DROP COLUMN role;
ALTER TABLE users DROP COLUMN sections;

-- The only course that a token reaches, or the one that a link was made in. Null for all.
ALTER TABLE credentials ADD COLUMN course INTEGER REFERENCES courses;
UPDATE credentials SET course = 1 WHERE kind IN (1, 3);

ALTER TABLE assignments ADD COLUMN course INTEGER REFERENCES courses;
UPDATE assignments SET course = 1;
CREATE INDEX assignments_by_course ON assignments (course, is_exam);
CREATE INDEX revisions_by_assignment ON revisions (assignment);

-- Null for what concerns the server.
ALTER TABLE log ADD COLUMN course INTEGER REFERENCES courses;
UPDATE log SET course = 1;
CREATE INDEX log_by_course ON log (course);
CREATE INDEX log_by_student ON log (assignment, student);

CREATE TABLE categories (
    course INTEGER NOT NULL REFERENCES courses,
    name TEXT NOT NULL,
    weight REAL NOT NULL,
    drops INTEGER NOT NULL,
    PRIMARY KEY (course, name)
);

-- Marking by hand.
CREATE TABLE rubrics (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    task TEXT NOT NULL,
    points REAL NOT NULL,
    starts_full INTEGER NOT NULL,
    PRIMARY KEY (assignment, task)
);

CREATE TABLE rubric_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    task TEXT NOT NULL,
    text TEXT NOT NULL,
    points REAL NOT NULL
);
CREATE INDEX rubric_items_by_assignment ON rubric_items (assignment);

-- Each save makes a new row, so the id tells whether somebody else has saved meanwhile.
CREATE TABLE marks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    submission INTEGER NOT NULL UNIQUE REFERENCES submissions ON DELETE CASCADE,
    marker INTEGER NOT NULL REFERENCES users,
    newest INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE  -- of those that the marker knew of
);
CREATE INDEX marks_by_assignment ON marks (assignment);
CREATE INDEX marks_by_newest ON marks (newest);

CREATE TABLE ticks (
    mark INTEGER NOT NULL REFERENCES marks ON DELETE CASCADE,
    item INTEGER NOT NULL REFERENCES rubric_items ON DELETE CASCADE,
    PRIMARY KEY (mark, item)
);

CREATE TABLE marking_shares (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    task TEXT NOT NULL,
    user INTEGER NOT NULL REFERENCES users,
    marker INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (assignment, task, user)
);

CREATE TABLE saved_comments (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    task TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (assignment, task, text)
);

ALTER TABLE comments ADD COLUMN file TEXT NOT NULL DEFAULT '';
ALTER TABLE comments ADD COLUMN line INTEGER NOT NULL DEFAULT 0;
ALTER TABLE comments ADD COLUMN is_marking INTEGER NOT NULL DEFAULT 0;  -- hidden until marks are released

-- Points added to one student's total.
CREATE TABLE adjustments (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user INTEGER NOT NULL REFERENCES users,
    amount REAL NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (assignment, user)
);

-- A replay is a submission of kind 4, which only staff see.
CREATE TABLE appeals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    task TEXT NOT NULL,
    user INTEGER NOT NULL REFERENCES users,
    submission INTEGER REFERENCES submissions ON DELETE SET NULL,
    replay INTEGER REFERENCES submissions ON DELETE SET NULL,
    asked INTEGER NOT NULL,
    question TEXT NOT NULL,
    answered INTEGER,
    answerer INTEGER REFERENCES users,
    answer TEXT NOT NULL DEFAULT '',
    is_read INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX appeals_by_assignment ON appeals (assignment);
CREATE INDEX appeals_by_user ON appeals (user);
CREATE INDEX appeals_by_submission ON appeals (submission);
CREATE INDEX appeals_by_replay ON appeals (replay);

-- Teams.
CREATE TABLE teams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    name TEXT NOT NULL COLLATE NOCASE,
    UNIQUE (assignment, name)
);

CREATE TABLE team_members (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user INTEGER NOT NULL REFERENCES users,
    team INTEGER NOT NULL REFERENCES teams ON DELETE CASCADE,
    PRIMARY KEY (assignment, user)
);
CREATE INDEX team_members_by_team ON team_members (team);

CREATE TABLE invitations (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    sender INTEGER NOT NULL REFERENCES users,
    receiver INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (assignment, sender, receiver)
);

ALTER TABLE submissions ADD COLUMN team INTEGER REFERENCES teams;
ALTER TABLE submissions ADD COLUMN was_alone INTEGER NOT NULL DEFAULT 0;  -- its sender brought it into the team
CREATE INDEX submissions_by_team ON submissions (team) WHERE team IS NOT NULL;

-- Who holds an attempt besides its sender. A row outlasts the membership that gave it.
CREATE TABLE shared_attempts (
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user INTEGER NOT NULL REFERENCES users,
    submission INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    PRIMARY KEY (assignment, user, submission)
);
CREATE INDEX shared_attempts_by_submission ON shared_attempts (submission);
CREATE INDEX shared_attempts_by_user ON shared_attempts (user);

-- Mail that is still to be sent. It is written only then, so that no link's secret is stored.
CREATE TABLE mails (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind INTEGER NOT NULL,  -- 0 a sign-in link, 1 a password reset, 2 released marks, 3 an answered appeal
    user INTEGER NOT NULL REFERENCES users,
    course INTEGER REFERENCES courses,
    assignment INTEGER REFERENCES assignments ON DELETE CASCADE,
    tries INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL,
    trouble TEXT NOT NULL DEFAULT ''
);
CREATE INDEX mails_by_user ON mails (user);
