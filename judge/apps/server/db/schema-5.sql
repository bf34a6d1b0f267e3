-- An LMS that launches by LTI 1.3, or a provider of OpenID Connect. Lists have one item to a line.
CREATE TABLE providers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind INTEGER NOT NULL,  -- 0 LTI, 1 OpenID Connect
    name TEXT NOT NULL,
    issuer TEXT NOT NULL,   -- empty until a dynamic registration is done
    client_id TEXT NOT NULL,
    client_secret TEXT NOT NULL,
    authorization_url TEXT NOT NULL,
    token_url TEXT NOT NULL,
    keys_url TEXT NOT NULL,
    audience TEXT NOT NULL,
    addresses TEXT NOT NULL,
    deployments TEXT NOT NULL,
    domains TEXT NOT NULL,
    id_claim TEXT NOT NULL,
    trusts_ids INTEGER NOT NULL,
    is_enabled INTEGER NOT NULL
);

CREATE TABLE registration_links (
    provider INTEGER PRIMARY KEY REFERENCES providers,
    digest TEXT NOT NULL,
    maker INTEGER NOT NULL REFERENCES users,
    expires INTEGER NOT NULL
);

CREATE TABLE identities (
    provider INTEGER NOT NULL REFERENCES providers,
    subject TEXT NOT NULL,
    user INTEGER NOT NULL REFERENCES users,
    is_by_owner INTEGER NOT NULL,  -- linked by whoever held the account then
    is_suspended INTEGER NOT NULL DEFAULT 0,  -- it still gets the account's grades, but cannot sign in
    PRIMARY KEY (provider, subject),
    UNIQUE (user, provider)
);

-- Private keys, as JWKs.
CREATE TABLE signing_keys (id INTEGER PRIMARY KEY AUTOINCREMENT, jwk TEXT NOT NULL, created INTEGER NOT NULL);

CREATE TABLE lms_courses (
    course INTEGER PRIMARY KEY REFERENCES courses,
    provider INTEGER NOT NULL REFERENCES providers,
    deployment TEXT NOT NULL,
    context TEXT NOT NULL,
    title TEXT NOT NULL,
    members_url TEXT NOT NULL,
    UNIQUE (provider, deployment, context)
);

-- The role that the LMS last stated. A teacher's own change stands until that changes.
CREATE TABLE lms_roles (
    course INTEGER NOT NULL REFERENCES lms_courses ON DELETE CASCADE,
    user INTEGER NOT NULL REFERENCES users,
    role INTEGER NOT NULL,
    PRIMARY KEY (course, user)
);

CREATE TABLE lms_links (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course INTEGER NOT NULL REFERENCES lms_courses ON DELETE CASCADE,
    resource_link TEXT NOT NULL,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    title TEXT NOT NULL,
    line_item TEXT NOT NULL,            -- empty if it has no grade column
    changes INTEGER NOT NULL DEFAULT 1,  -- counts what may have moved a grade
    seen INTEGER NOT NULL DEFAULT 0,     -- that count when the scores were last worked out
    checked INTEGER NOT NULL DEFAULT 0,
    unsendable INTEGER NOT NULL DEFAULT 0, -- scores that the LMS lacks or has wrong, and that cannot be queued
    UNIQUE (course, resource_link)
);

-- The outbox. It keeps only the newest score for each student and column.
CREATE TABLE lms_scores (
    link INTEGER NOT NULL REFERENCES lms_links ON DELETE CASCADE,
    user INTEGER NOT NULL REFERENCES users,
    subject TEXT NOT NULL,
    score REAL NOT NULL,
    max_score REAL NOT NULL,
    submitted INTEGER,
    queued INTEGER NOT NULL,
    is_delivered INTEGER NOT NULL DEFAULT 0,
    is_held INTEGER NOT NULL DEFAULT 0,  -- it has become blank or withheld since
    stamp INTEGER NOT NULL DEFAULT 0,    -- the timestamp of the last request
    tries INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 0,
    trouble TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (link, user)
);
CREATE INDEX lms_scores_by_subject ON lms_scores (subject);
CREATE INDEX lms_scores_to_send ON lms_scores (due) WHERE NOT is_delivered AND NOT is_held;

-- No grade is stored, and every change to one comes with a result or a line in the log.
-- (A line gets its course just after it is inserted.)
CREATE TRIGGER log_moves_grades AFTER UPDATE OF course ON log BEGIN
    UPDATE lms_links SET changes = changes + 1 WHERE course = NEW.course;
END;

CREATE TRIGGER results_move_grades AFTER INSERT ON results BEGIN
    UPDATE lms_links SET changes = changes + 1 WHERE id IN (
        SELECT l.id FROM submissions s JOIN assignments a ON a.id = s.assignment JOIN courses c ON c.id = a.course
        JOIN lms_links l ON l.course = c.id AND (l.assignment = a.id OR c.late_days > 0)
        WHERE s.id = NEW.submission AND s.kind = 0);
END;

CREATE TRIGGER identities_free_grades AFTER INSERT ON identities BEGIN
    UPDATE lms_links SET changes = changes + 1 WHERE course IN (SELECT course FROM members WHERE user = NEW.user);
END;
