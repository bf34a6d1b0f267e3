format: 1
title: Busy authors
sql: {schema: ../reference/busy-authors/schema.sql}
reference: ../reference/busy-authors/query.sql
solutions:
  - {source: ../reference/busy-authors/wrong/inner_join.sql, expect: WA}
samples:
  - input: |
      INSERT INTO authors VALUES (1, 'Author A'), (2, 'Author B');
      INSERT INTO books VALUES (1, 2, 'First'), (2, 2, 'Second'), (3, 1, 'Third');
tests:
  - {name: empty, input: ""}
  - name: no-books
    hint: An author may have written nothing yet.
    input: |
      INSERT INTO authors VALUES (1, 'Author A'), (2, 'Author B'), (3, 'Author C');
      INSERT INTO books VALUES (1, 2, 'Only');
  - name: namesakes
    input: |
      INSERT INTO authors VALUES (1, 'Author A'), (2, 'Author A');
      INSERT INTO books VALUES (1, 1, 'One'), (2, 2, 'Two'), (3, 2, 'Three');
