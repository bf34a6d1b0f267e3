# The bundled languages. docs/languages.md gives the meaning of each key.
format: 1
languages:
  c:
    title: C
    extensions: .c
    companions: .h .inc
    tool:
      names: gcc
      package: gcc
      ask: -v
      answer: '^COLLECT_GCC=(.+)$'
      version: --version
      reads: >-
        lib/gcc libexec/gcc include/c++ lib*/libstdc++* lib*/libgcc_s* lib/libisl* lib/libmpc* lib/libmpfr*
        lib/libgmp* *-linux-gnu /usr/local/include
    flags: -std=gnu17 -O2 -DONLINE_JUDGE
    compile: '{tool} {flags} -pipe -pthread -x c {sources} -o main -lm'
    run: ../program/main
    function:
      files: driver.h driver_io.c driver.c
      compile: >-
        {tool} {flags} -pipe -pthread -DJUDGE_ENTRY="{entry}" -DJUDGE_FUNCTION={function}
        -DJUDGE_ARGUMENTS={argument_macros} -DJUDGE_RESULT={result_macro}
        -x c ../support/driver.c ../support/driver_io.c {other_sources} -Wl,--wrap=main -o main -lm
      run: ../program/main
    includes: '^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"'
    hello: |
      #include <stdio.h>
      int main(void) { puts("hello"); return 0; }

  cpp:
    like: c
    title: C++
    aliases: cxx cc
    extensions: .cpp .cc .cxx .c++ .cp
    also_compiles: .c
    companions: .h .hpp .hh .hxx .inc .inl .tpp .ipp
    tool: {names: g++, package: g++}
    flags: -std=gnu++20 -O2 -DONLINE_JUDGE
    compile: '{tool} {flags} -pipe -pthread -I../support -x c++ {sources} -o main -Wl,-rpath,{prefix}/lib64:{prefix}/lib'
    function:
      files: driver.h driver_io.c driver.cpp
      compile: >-
        {tool} {flags} -pipe -pthread -DJUDGE_ENTRY="{entry}" -DJUDGE_FUNCTION={function}
        -DJUDGE_ARGUMENTS={argument_macros} -DJUDGE_RESULT={result_macro}
        -x c++ ../support/driver.cpp ../support/driver_io.c {other_sources} -Wl,--wrap=main -o main
        -Wl,-rpath,{prefix}/lib64:{prefix}/lib
    warm_start:
      # The standard headers that a source includes before anything but comments, in its own order. So nothing is declared
      # that would not be anyway. A backslash or trigraph could make a comment go on, and ends the search.
      lines: '\G(?:\s|//[^\\?\r\n]*+\n|/\*(?:[^\\?*]|\*(?!/))*+\*/)*+(#\h*include\h*<(?:[a-z_]+(?:\.h)?|bits/stdc\+\+\.h)>)(?=\h*(?:\n|//))'
      make: '{tool} {flags} -pipe -pthread -x c++-header {sources} -o start.cpp.gch'
      # The compiler's garbage collector would otherwise walk the whole header.
      flags: -include ../warm/start.cpp --param ggc-min-heapsize=524288
    out_of_memory: "^terminate called after throwing an instance of 'std::bad_alloc'"
    hello: |
      #include <iostream>
      int main() { std::cout << "hello\n"; }

  python:
    title: Python
    aliases: py python3
    extensions: .py .py3 .pyw
    interpreted: true
    tool:
      names: python3
      package: python3
      ask: [-I, -S, -c, 'import sys; print("path", sys.executable)']
      answer: '^path (.+)$'
      version: [-I, -S, -c, 'import platform as p; print(p.python_implementation(), p.python_version())']
      reads: lib/python3* lib64/python3* lib/lib*.so* /etc/python3* /usr/local/lib/python3*
    environment: >-
      PYTHONUTF8=1 PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1 PYTHONNOUSERSITE=1 OPENBLAS_NUM_THREADS=1
      PYPY_GC_NURSERY=4MB
    files: check_syntax.py
    compile: '{tool} -I -S ../support/check_syntax.py {entry}'
    run: '{tool} {flags} {entry}'
    function:
      files: check_syntax.py driver.py
      compile: '{tool} -I -S ../support/check_syntax.py {entry}'
      run: '{tool} {flags} ../support/driver.py {entry} {function} {signature}'
    includes: '^[ \t]*(?:from|import)[ \t]+(\w+)'
    entry: '__name__\s*==\s*.__main__'
    encoding_declaration: '\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)'
    out_of_memory: '^[\w.]*MemoryError\b.*\s*\z'
    line_comment: '#'
    time_factor: 3
    extra_time: 2s
    memory_factor: 2
    extra_memory: 32MiB
    hello: print("hello")

  java:
    title: Java
    extensions: .java
    java_layout: true
    tool:
      names: javac
      package: default-jdk-headless
      ask: -J-XshowSettings:properties -version
      answer: 'java\.home = (.+)$'
      version: -J-XX:-UsePerfData -J-XX:+UseSerialGC -version
      reads: bin/java lib conf release jre /etc/java*
    environment: LD_LIBRARY_PATH={prefix}/lib/server:{prefix}/lib:{prefix}/../lib
    compile: >-
      {tool} -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xmx1g -J-Xss64m
      -encoding UTF-8 -proc:none {flags} -d . {sources}
    # With its usual thresholds, the JIT spends a fifth of a short run on code that only starts the program.
    run: >-
      {bin}/java -XX:-UsePerfData -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:NewRatio=7
      -XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=15000
      -XX:+DisplayVMOutputToStderr -Xlog:disable -Xmx{heap_mib}m -Xss{stack_kib}k -Dfile.encoding=UTF-8
      -Djava.io.tmpdir=. -DONLINE_JUDGE=true -cp ../program {main_class}
    function:
      files: JudgeDriver.java
      compile: >-
        {tool} -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xmx1g -J-Xss64m
        -encoding UTF-8 -proc:none {flags} -d . {sources} ../support/JudgeDriver.java
      run: >-
        {bin}/java -XX:-UsePerfData -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:NewRatio=7
        -XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=15000
        -XX:+DisplayVMOutputToStderr -Xlog:disable -Xmx{heap_mib}m -Xss{stack_kib}k -Dfile.encoding=UTF-8
        -Djava.io.tmpdir=. -DONLINE_JUDGE=true -cp ../program judge.driver.JudgeDriver {main_class} {function} {signature}
    warm_start:
      make: '{tool} -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-Xmx1g -J-XX:ArchiveClassesAtExit=javac.jsa -proc:none -d . {sources}'
      flags: -J-XX:SharedArchiveFile=../warm/javac.jsa -J-Xlog:disable
    out_of_memory: '^(Exception in thread .*|Caused by: |Exception: )java\.lang\.OutOfMemoryError(?!: unable to create)'
    time_factor: 2
    extra_time: 1s
    memory_factor: 2
    extra_memory: 96MiB
    hello: |
      class Main { public static void main(String[] args) { System.out.println("hello"); } }

  javascript:
    title: JavaScript
    aliases: js node nodejs
    extensions: .js .cjs .mjs
    companions: .json
    interpreted: true
    tool:
      names: node nodejs
      package: nodejs
      ask: [-p, '"path " + process.execPath']
      answer: '^path (.+)$'
      version: --version
      reads: lib/lib*.so* /usr/share/nodejs
    environment: OPENSSL_CONF=/dev/null UV_USE_IO_URING=0 NODE_NO_WARNINGS=1
    files: blocking_output.js
    compile: '{tool} --check {entry}'
    run: >-
      {tool} --max-old-space-size={heap_mib} --stack-size={stack_kib} {flags}
      --require ../support/blocking_output.js {entry}
    function:
      files: driver.js
      compile: '{tool} --check {entry}'
      run: >-
        {tool} --max-old-space-size={heap_mib} --stack-size={stack_kib} {flags}
        ../support/driver.js {entry} {function} {signature}
    includes: '(?:require\s*\(|from|import)\s*[''"](\.[^''"\n]+)[''"]'
    out_of_memory: '^FATAL ERROR: .*out of memory|^RangeError: Array buffer allocation failed'
    time_factor: 3
    extra_time: 2s
    memory_factor: 2
    extra_memory: 96MiB
    hello: console.log("hello");

  pypy:
    like: python
    title: PyPy
    common: false
    aliases: pypy3
    tool:
      names: pypy3
      package: pypy3
      reads: lib/pypy3* lib/lib*.so* bin/libpypy* /etc/pypy3* /usr/local/lib/pypy3*
    extra_memory: 128MiB

  kotlin:
    title: Kotlin
    common: false
    aliases: kt
    extensions: .kt
    tool:
      names: kotlinc
      package: kotlin
      version: -J-XX:-UsePerfData -J-XX:+UseSerialGC -version
      reads: bin lib build.txt /etc/java* /usr/share/java /usr/share/maven-repo /usr/share/kotlin*
    environment: JAVA_OPTS=-Xmx1g
    compile: >-
      {tool} -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Djava.io.tmpdir=. -nowarn {flags}
      {sources} -include-runtime -d main.jar
    run: >-
      /usr/bin/env java -XX:-UsePerfData -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:NewRatio=7
      -XX:+DisplayVMOutputToStderr -Xlog:disable -Xmx{heap_mib}m -Xss{stack_kib}k -Dfile.encoding=UTF-8
      -Djava.io.tmpdir=. -jar ../program/main.jar
    out_of_memory: '^(Exception in thread .*|Caused by: |Exception: )java\.lang\.OutOfMemoryError(?!: unable to create)'
    time_factor: 2
    extra_time: 1s
    memory_factor: 2
    extra_memory: 96MiB
    hello: 'fun main() = println("hello")'

  rust:
    title: Rust
    common: false
    aliases: rs
    extensions: .rs
    tool:
      names: rustc
      package: rustc
      ask: --print sysroot
      answer: '^(/.+)$'
      version: --version
      reads: lib/rustlib lib/lib*.so*
    flags: --edition=2021 -O
    compile: '{tool} {flags} --cfg ONLINE_JUDGE -C codegen-units=1 -C strip=symbols --crate-name main {entry} -o main'
    run: ../program/main
    includes: '^[ \t]*(?:pub[ \t]+)?mod[ \t]+(\w+)[ \t]*;'
    out_of_memory: '^memory allocation of \d+ bytes failed'
    hello: 'fn main() { println!("hello"); }'

  go:
    title: Go
    common: false
    aliases: golang
    extensions: .go
    tool:
      names: go
      package: golang-go
      ask: env GOROOT
      answer: '^(/.+)$'
      version: version
      reads: pkg src lib VERSION go.env
    environment: 'GOROOT={prefix} GO111MODULE=off GOTOOLCHAIN=local GOTELEMETRY=off CGO_ENABLED=0 GOMAXPROCS=1'
    compile: [/bin/sh, -c, 'GOCACHE=$HOME/cache GOTMPDIR=$HOME "$0" build -o main "$@" && rm -rf cache .config', '{tool}', '{flags}', '{sources}']
    run: '/usr/bin/env GOMEMLIMIT={heap_mib}MiB ../program/main'
    out_of_memory: '^fatal error: (runtime: )?(out of memory|cannot allocate memory)'
    extra_time: 2s
    extra_memory: 32MiB
    hello: |
      package main
      import "fmt"
      func main() { fmt.Println("hello") }

  csharp:
    title: C#
    common: false
    aliases: cs
    extensions: .cs
    tool:
      names: mcs
      package: mono-mcs
      version: --version
      reads: bin/mono* lib/mono lib/libmono* /etc/mono
    environment: MONO_DISABLE_SHARED_AREA=1 MONO_DEBUG=no-gdb-backtrace
    flags: -optimize+ -define:ONLINE_JUDGE -r:System.Numerics
    compile: '{tool} {flags} -codepage:utf8 -out:main.exe {sources}'
    run: '{bin}/mono --gc-params=max-heap-size={heap_mib}m ../program/main.exe'
    out_of_memory: '^(\[ERROR\] FATAL UNHANDLED EXCEPTION: )?System\.OutOfMemoryException|^Error: Garbage collector could not allocate'
    time_factor: 2
    extra_time: 1s
    memory_factor: 2
    extra_memory: 64MiB
    hello: 'class Hello { static void Main() { System.Console.WriteLine("hello"); } }'

  pascal:
    title: Pascal
    common: false
    aliases: pas fpc
    extensions: .pas .pp .dpr
    companions: .inc
    tool:
      names: fpc
      package: fp-compiler
      version: -iV
      reads: bin/ppc* lib/fpc /etc/fpc*.cfg
    flags: -O2 -Sc -Sg -dONLINE_JUDGE
    compile: '{tool} {flags} -v0 -ve -l- -XS -FE. -omain {entry}'
    run: ../program/main
    entry: '(?i)\A(?![\s\S]*^\s*unit\s+\w+\s*;)'
    out_of_memory: '^Runtime error 203 |^EOutOfMemory'
    hello: "begin writeln('hello') end."
