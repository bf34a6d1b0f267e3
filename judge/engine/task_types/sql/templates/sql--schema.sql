CREATE TABLE scores (name TEXT, score INTEGER);
