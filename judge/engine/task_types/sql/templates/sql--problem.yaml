format: 1
title: @TITLE@
limits: {time: auto, memory: 256MiB, max_timeouts: 3}
sql: {schema: schema.sql}
reference: reference.sql
samples:
  - input: INSERT INTO scores VALUES ('a', 90), ('b', 40);
tests:
  - input: INSERT INTO scores VALUES ('a', 60), ('b', 59), ('c', NULL), ('d', 100);
  - input: ""
