# SQL, for the problems that ask for it. It runs on the SQLite that Python has, in memory.
format: 1
languages:
  sql:
    like: python
    title: SQL
    aliases: sqlite
    extensions: .sql
    common: false
    tool:
      version: [-I, -S, -c, 'import sqlite3; print("SQLite", sqlite3.sqlite_version)']
    files: run_sql.py
    compile: '{tool} -I -S ../support/run_sql.py check {entry}'
    run: '{tool} -I -S ../support/run_sql.py run {entry}'
    function: {files: [], compile: [], run: []}
    notebook: {files: [], compile: [], run: []}
    advice: []
    includes: ''
    entry: ''
    encoding_declaration: ''
    line_comment: '--'
    time_factor: 1
    extra_time: 1s
    memory_factor: 1
    hello: ''
