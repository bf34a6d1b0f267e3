-- Who made a link or a machine's token. Null for a person's own, and for what was made on the command line.
ALTER TABLE credentials ADD COLUMN maker INTEGER REFERENCES users;
UPDATE credentials SET maker = (
    SELECT author FROM log
    WHERE at >= created AND CASE kind
        WHEN 1 THEN text LIKE 'made %sign-in link%' AND (student IS NULL OR student = user)
        ELSE text IN ('made a worker token', 'made a metrics token') END
    ORDER BY log.id LIMIT 1)
WHERE kind IN (1, 4, 5) AND label != 'from the command line';

-- Who made the link with which the password was last chosen, and so could have chosen it themselves.
ALTER TABLE users ADD COLUMN link_maker INTEGER REFERENCES users;
UPDATE users SET link_maker = (
    SELECT author FROM log JOIN users maker ON maker.id = author
    WHERE maker.role != 2 AND text LIKE 'made %sign-in link%' AND (student IS NULL OR student = users.id) LIMIT 1)
WHERE role = 0;
CREATE INDEX users_by_section ON users (role, is_active, sections);

-- What happens once it is verified: 0 it is used, 1 it is used if it changes no points or times, 2 it waits.
ALTER TABLE revisions ADD COLUMN activation INTEGER NOT NULL DEFAULT 0;

-- Who asked for a regrade.
ALTER TABLE jobs ADD COLUMN author INTEGER REFERENCES users;

-- What the student's attempts earned when it was made. The server fills it in where it is null.
ALTER TABLE overrides ADD COLUMN own_score REAL;

ALTER TABLE comments ADD COLUMN edited INTEGER;
ALTER TABLE comments ADD COLUMN is_read INTEGER NOT NULL DEFAULT 0;
-- Students were led to the comments on their newest attempt, and to no others.
UPDATE comments SET is_read = 1 WHERE NOT EXISTS (
    SELECT 1 FROM submissions own JOIN submissions later USING (assignment, user, task)
    WHERE own.id = comments.submission AND later.id > own.id AND later.kind = 0 AND later.arrived <= comments.written);
