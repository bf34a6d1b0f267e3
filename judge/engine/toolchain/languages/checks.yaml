# The bundled checks, by language. docs/reference/checks.md gives the meaning of each key.
format: 1
checks:
  leaks:
    c cpp:
      tool: {names: valgrind, package: valgrind, version: --version, reads: bin/valgrind* lib*/valgrind}
      # With no gdbserver, Valgrind needs neither ptrace nor a socket.
      run: >-
        {tool} --command-line-only=yes --vgdb=no --leak-check=full --num-callers=30 --child-silent-after-fork=yes
        --main-stacksize=268435456 --max-stackframe=268435456 --read-inline-info=no --log-file=/dev/null --xml=yes
        --xml-file={report} {flags}

  warnings:
    c cpp:
      flags: -Wall -Wextra
      # Some warnings come only from the optimiser.
      run: >-
        {tool} {source_flags} -O2 -U_FORTIFY_SOURCE -pipe -S -fdiagnostics-plain-output {flags} -Wno-error
        -Wno-unknown-pragmas {sources}
      findings: '^(?<file>[^\s:][^:\n]*):(?<line>\d+):(?:\d+:)? warning: (?<message>.+)'
      failure: '^\S.*\berror: '
      suppressions: '\b(?:GCC|clang)\s+(diagnostic|system_header)'
    java:
      flags: -Xlint:all,-serial,-path,-options,-auxiliaryclass
      run: >-
        {tool} -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xss64m -encoding UTF-8 -proc:none
        -Xmaxwarns 10000 {source_flags} {flags} -d . {sources} {other_sources}
      findings: '^(?<file>\S.*?\.java):(?<line>\d+): warning: (?<message>.+)'
      failure: '^\S.*\berror: '
      suppressions: '(?:@(?:java\.lang\.)?SuppressWarnings\s*\(|\G(?!\A)")[^")]*"([^"]*)'
    python:
      tool: &flake8 {names: flake8, package: flake8, version: --version, reads: lib/python3* /etc/python3*}
      flags: --select=F,W6,E9
      run: &run_flake8 '{tool} --config={config} --jobs=1 --disable-noqa --format=default {flags} {sources}'
      config: "[flake8]\n"
      config_names: &for_flake8 'flake8|\.(?:cfg|ini)\z'
      findings: &from_flake8 '^(?<file>\S.*?):(?<line>\d+):\d+: (?<message>[A-Z]+\d+ .+)'
      failure: &flake8_failed '^Traceback |critical error|: E902 '

  style:
    python:
      tool: *flake8
      run: *run_flake8
      config: "[flake8]\n"
      config_names: *for_flake8
      findings: *from_flake8
      failure: *flake8_failed
    java:
      tool:
        names: checkstyle
        package: checkstyle
        version: --version
        reads: /usr/share/java /usr/share/java-wrappers /usr/share/maven-repo /etc/java*
      environment: [JAVA_ARGS=-XX:-UsePerfData -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Xss64m -Dfile.encoding=UTF-8]
      run: '{tool} -c {config} {flags} {sources}'
      config: |
        <?xml version="1.0"?>
        <!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
          "https://checkstyle.org/dtds/configuration_1_3.dtd">
        <module name="Checker">
          <module name="LineLength"><property name="max" value="120"/></module>
          <module name="TreeWalker">
            <module name="TypeName"/> <module name="MethodName"/> <module name="MemberName"/>
            <module name="ParameterName"/> <module name="LocalVariableName"/>
            <module name="NeedBraces"/> <module name="OneStatementPerLine"/> <module name="EmptyStatement"/>
            <module name="UnusedImports"/> <module name="SimplifyBooleanExpression"/>
            <module name="StringLiteralEquality"/>
          </module>
        </module>
      config_names: '\.xml\z'
      findings: '^\[(?:ERROR|WARN)\] (?<file>.+?\.java):(?<line>\d+):(?:\d+:)? (?<message>.+)'
      failure: '^\S*Exception\b'
    c cpp:
      tool: {names: clang-tidy clang-tidy-14, package: clang-tidy, version: --version, reads: lib/clang lib/lib*.so*}
      run: >-
        {tool} --quiet --config-file={config} --header-filter=/source/ --warnings-as-errors=-* {flags} {sources}
        -- {source_flags} -w -ferror-limit=0
      config: >
        Checks: '-*,readability-misleading-indentation,readability-redundant-control-flow,
        readability-simplify-boolean-expr,readability-duplicate-include,bugprone-suspicious-semicolon,
        bugprone-macro-parentheses,misc-redundant-expression'
      config_names: 'clang-tidy|\.ya?ml\z'
      # Clang refuses some of what gcc has compiled, and reads on. That is no finding.
      findings: '^(?<file>[^\s:][^:\n]*):(?<line>\d+):\d+: (?:warning: (?<message>.+)|error: )'
      # After these it has not read the whole program.
      failure: 'file not found \[clang-diagnostic-error\]|^Error: |^\S*:\d+:\d+: error: (unknown key|cannot open file|bracket nesting)'
      suppressions: '(NOLINT)'

  structure:
    python:
      files: structure.py
      run: '{tool} -I -S ../support/structure.py {sources}'
    java:
      files: Structure.java
      run: >-
        {bin}/java -XX:-UsePerfData -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8
        ../support/Structure.java {sources}
    c cpp:
      tool:
        names: /usr/bin/python3 python3
        package: python3-clang
        version: [-I, -c, 'import clang.cindex as c; c.Index.create(); print("libclang", c.conf.get_filename())']
        reads: lib/python3* lib/lib*.so* /etc/python3*
      files: structure_clang.py
      run: '{tool} -I ../support/structure_clang.py {own_files} -- {source_flags}'
