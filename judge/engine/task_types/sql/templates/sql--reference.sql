SELECT name FROM scores WHERE score >= 60 ORDER BY score DESC;
