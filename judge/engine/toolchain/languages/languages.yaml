# The bundled languages. docs/reference/language-file.md gives the meaning of each key.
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
    flags: -std=gnu17 -O2 -DONLINE_JUDGE -Wall -Wno-unused -Wno-unused-result -Wno-sign-compare -Wno-unknown-pragmas
    # LeakSanitizer needs ptrace, and would fail every run of a sanitizer build.
    environment: ASAN_OPTIONS=detect_leaks=0
    uncaught: '^==\d+==ERROR: \w+Sanitizer'
    files: visual_c.h
    compile: '{tool} {flags} {retry} -pipe -pthread -idirafter ../source/.headers -x c {sources} -o main -x none {libraries} -lm'
    run: ../program/main
    function:
      files: visual_c.h driver.h driver_io.c driver.c
      compile: >-
        {tool} {flags} {retry} -pipe -pthread -idirafter ../source/.headers -DJUDGE_ENTRY="{entry}" -DJUDGE_FUNCTION={function}
        -DJUDGE_ARGUMENTS={argument_macros} -DJUDGE_RESULT={result_macro}
        -x c ../support/driver.c ../support/driver_io.c {other_sources} -Wl,--wrap=main -o main -x none {libraries} -lm
      run: ../program/main
    includes: '^\h*#\h*include\h*(?|"([^"\n]+)"|(<[^>\n]+>))'
    retries:
      # These were warnings until GCC 14.
      - when: ' error: .*\[-W(?:implicit-function-declaration|implicit-int|int-conversion|incompatible-pointer-types|return-mismatch|declaration-missing-parameter-type)\]'
        flags: -fpermissive
      - when: '(?:declaration of function|type name|reference to|arguments to|error:) .(?:(?:[fs]?scanf|v?[fs]?printf|gets|strn?(?:cpy|cat|len)|strtok|mem(?:cpy|move)|f(?:re)?open|fread|_str(?:upr|lwr)|_itoa)_s|errno_t|rsize_t|_(?:countof|itoa|str(?:rev|upr|lwr|dup|n?icmp|cmpi)|getche?|kbhit))\W|error: .*\n.*\b__int(?:32|64)\b'
        flags: -include ../support/visual_c.h
      - when: 'undefined reference to .(itoa|str(?:rev|upr|lwr|n?icmp|cmpi)|getche?|kbhit|min|max)\W'
        flags: -include ../support/visual_c.h -D{1}=_{1}
      # Keywords since C23, which GCC 15 defaults to.
      - when: 'error: (?:unknown type name .bool\W|.(?:true|false). undeclared)'
        flags: -include stdbool.h
      # A variable that a header defines, which Visual C++ and GCC 9 make one.
      - when: '\(\.bss\S*\): multiple definition of'
        flags: -fcommon
      - when: '(?:warning|error): .*(?:initializer-string for .* too long|text is too long for its array|\[-W(?:error=)?(?:stringop|format)-overflow|\[-W(?:error=)?array-bounds)'
        flags: -fexec-charset=CP949
        cp949: true
        # C lets text fill its array with no room for the final zero.
        check: -fsyntax-only -Wc++-compat
    advice:
      - source: '^(?:[^/\n]|/(?!/))*?\b((?:fflush|rewind) *\( *stdin *\))'
        say: '{1} does not throw away the rest of a line here; read up to the line break, or put a space before %c'
      - source: 'printf *\(.*%\d*I64'
        say: '%I64d is only for Windows; write %lld'
      - source: '(?i)#\h*include\h*[<"](windows\.h|conio\.h)'
        compiler: 'error: .*(?:undeclared|not declared|type name|not name a type)|undefined reference'
        say: 'most of {1} is only for Windows; remove what the compiler does not know'
      - compiler: '(?:error:|reference to) (?:implicit declaration of function )?.(\w+)_s\W'
        say: '{1}_s is only for Visual Studio; write {1}, without the size arguments'
      - compiler: 'error: (?:conflicting types for )?.(?:[\w *]+ )?\b(index|y0|y1|yn|j0|j1|jn|gamma|getline|random|link|read|write|select|round|pow10)\b.*\n(?:.*\n){0,12}?.*/include/.*note: previous'
        say: "Linux's C library already uses the name '{1}'; give yours another"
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
    flags: -std=gnu++20 -O2 -DONLINE_JUDGE -Wall -Wno-unused -Wno-unused-result -Wno-sign-compare -Wno-unknown-pragmas
    compile: >-
      {tool} {flags} {retry} -pipe -pthread -I../support -idirafter ../source/.headers -x c++ {sources} -o main
      -x none {libraries} -lm -Wl,-rpath,{prefix}/lib64:{prefix}/lib
    function:
      files: visual_c.h driver.h driver_io.c driver.cpp
      compile: >-
        {tool} {flags} {retry} -pipe -pthread -idirafter ../source/.headers -DJUDGE_ENTRY="{entry}" -DJUDGE_FUNCTION={function}
        -DJUDGE_ARGUMENTS={argument_macros} -DJUDGE_RESULT={result_macro}
        -x c++ ../support/driver.cpp ../support/driver_io.c {other_sources} -Wl,--wrap=main -o main
        -x none {libraries} -lm -Wl,-rpath,{prefix}/lib64:{prefix}/lib
    warm_start:
      # The standard headers that a source includes before anything but comments, in its own order. So nothing is declared
      # that would not be anyway. A backslash or trigraph could make a comment go on, and ends the search.
      lines: '\G(?:\s|//[^\\?\r\n]*+\n|/\*(?:[^\\?*]|\*(?!/))*+\*/)*+(#\h*include\h*<(?:[a-z_]+(?:\.h)?|bits/stdc\+\+\.h)>)(?=\h*(?:\n|//))'
      # Every compile would instantiate the wide strings that the headers' inline functions use. Evaluating them here does
      # it once. It declares nothing, and leaves out `char`, whose order could change the code of a submission.
      sample: |
        #if _GLIBCXX_RELEASE == 12 && __cpp_lib_constexpr_string >= 201907L && defined(_GLIBCXX_STRING)
        static_assert([](auto... __all) {
            return ([](auto __c) {
                const decltype(__c) __text[] = {__c, 0};
                using __string = std::basic_string<decltype(__c)>;
                __string __a(__text, 1), __b(__text), __d(30, __c), __e(__d), __f(std::move(__e)), __g(__text, __text + 1);
                __a += __d, __a.append(__text, 1), __a.push_back(__c), __a.reserve(99), __a.resize(7), __a = __b;
                __a = std::move(__f), __a.assign(__text, 1), __a.insert(0, __text), __a.replace(0, 1, __text);
                __a.erase(0, 1), __a.clear(), __a.swap(__b);
                return (__a + __d).substr(1).compare(__d) == 0 && *__a.c_str() == __c && __a.find(__c) == 0 && __a.begin() != __a.end();
            }(__all) && ...);
        }(L'x', u8'x', u'x', U'x'));
        #endif
      make: '{tool} {flags} -pipe -pthread -x c++-header {sources} -o start.cpp.gch'
      # The compiler's garbage collector would otherwise walk the whole header.
      flags: -include ../warm/start.cpp --param ggc-min-heapsize=524288
    retries:
      - when: '(?:declaration of function|type name|reference to|arguments to|error:) .(?:(?:[fs]?scanf|v?[fs]?printf|gets|strn?(?:cpy|cat|len)|strtok|mem(?:cpy|move)|f(?:re)?open|fread|_str(?:upr|lwr)|_itoa)_s|errno_t|rsize_t|_(?:countof|itoa|str(?:rev|upr|lwr|dup|n?icmp|cmpi)|getche?|kbhit))\W|error: .*\n.*\b__int(?:32|64)\b'
        flags: -include ../support/visual_c.h
      - when: 'error: .(itoa|str(?:rev|upr|lwr|n?icmp|cmpi)|getche?|kbhit|gets). was not declared'
        flags: -include ../support/visual_c.h -D{1}=_{1}
      # Headers that <iostream> brings along in Visual C++, or did in an older GCC.
      - when: 'is defined in header .<(cstring|cmath|climits|cfloat|cstdint|ctime)>'
        flags: -include {1}
      - when: 'error: .(?:sqrt|pow|fabs|floor|ceil|round|log|log10|exp|sin|cos|tan). was not declared'
        flags: -include cmath
      # Visual Studio defaults to C++14.
      - when: 'error: (?:reference to .(?:byte|data|size|empty|gcd|lcm|sample|ranges|numbers|span). is ambiguous|no match for .operator>>.* and .char\*\W+\)$|.* dynamic exception specifications)'
        flags: -std=gnu++14
      - when: 'error: extra qualification .*\[-fpermissive\]'
        flags: -fpermissive
      - when: 'error: .::main. must return .int.'
        flags: ['-Dmain(...)=judge_no_main(); int main(__VA_ARGS__)']
      # The optimiser takes the end of such a function for unreachable. With these flags it returns, as at -O0.
      - when: 'warning: .*\[-Wreturn-type\]'
        flags: -fsanitize=unreachable -fsanitize-undefined-trap-on-error
      - when: '(?:warning|error): .*(?:initializer-string for .* too long|text is too long for its array|\[-W(?:error=)?(?:stringop|format)-overflow|\[-W(?:error=)?array-bounds)'
        flags: -fexec-charset=CP949
        cp949: true
    out_of_memory: "^terminate called after throwing an instance of 'std::bad_alloc'"
    hello: |
      #include <iostream>
      int main() { std::cout << "hello\n"; }

  python:
    title: Python
    aliases: py python3
    extensions: .py .py3 .pyw
    interpreted: true
    resident: true
    tool:
      names: python3
      package: python3
      ask: [-I, -S, -c, 'import sys; print("path", sys.executable)']
      answer: '^path (.+)$'
      version: [-I, -S, -c, 'import platform as p; print(p.python_implementation(), p.python_version())']
      reads: lib/python3* lib64/python3* lib/lib*.so* /etc/python3* /usr/local/lib/python3*
    environment: >-
      PYTHONUTF8=1 PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1 PYTHONNOUSERSITE=1 OPENBLAS_NUM_THREADS=1
      PYPY_GC_NURSERY=4MB PYTHONINTMAXSTRDIGITS=0 PYTHONPATH=../support
    files: check_syntax.py sitecustomize.py
    compile: '{tool} -I -S ../support/check_syntax.py {entry}'
    run: '{tool} {flags} {entry}'
    function:
      files: check_syntax.py sitecustomize.py driver.py
      compile: '{tool} -I -S ../support/check_syntax.py {entry}'
      run: '{tool} {flags} ../support/driver.py {entry} {function} {signature}'
    notebook:
      files: cells.py
      compile: '{tool} -I -S ../support/cells.py clean {entry}'
      run: '{tool} {flags} ../support/cells.py run {entry}'
    # Comments and strings are passed over.
    includes: '(?|(?<![\w.])((?:from(?=[\h.])\h*[^\s#;''"]{1,240}?\h*(?:\\\n\h*)?)?\bimport\b(?:\h*\([^()]*+\)|(?:\\\n|[^\n;#])*+))|(?:import_module|__import__)\(\h*[''"](\w+)[''"])|(?:#.*|("""|'''''')(?s:.*?)(?:\2|\z)|"(?:\\.|[^"\\\n])*+"?|''(?:\\.|[^''\\\n])*+''?)(*SKIP)(*F)'
    advice:
      - compiler: 'SyntaxError: f-string(?:: unmatched|: expecting .\}.| expression part cannot include a backslash)'
        say: "before Python 3.12, the braces of an f-string cannot hold a backslash or the string's own quotation mark"
      - errors: '^EOFError\b.*\s*\z'
        say: it read more input than there is; nobody is there to press Enter
      - errors: '^ModuleNotFoundError\b.*\s*\z'
        say: it imports a module that is neither installed here nor handed in
      - errors: '^FileNotFoundError\b.*\s*\z'
        say: it opens a file that is not here
      - errors: '^RecursionError\b.*\s*\z'
        say: its recursion went too deep; sys.setrecursionlimit raises the limit
    entry: '__name__\s*==\s*.__main__'
    encoding_declaration: '\A(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([-\w.]+)'
    out_of_memory: '^[\w.]*MemoryError\b.*\s*\z'
    uncaught: 'This exception was not caught:$' # from sitecustomize.py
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
    resident: true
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
      -encoding UTF-8 -proc:none {flags} {retry} -d . {sources}
    # With its usual thresholds, the JIT spends a fifth of a short run on code that only starts the program.
    run: >-
      {bin}/java -XX:-UsePerfData -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:NewRatio=7
      -XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=15000
      -XX:+DisplayVMOutputToStderr -Xlog:disable -Xmx{heap_mib}m -Xss{stack_kib}k -Dfile.encoding=UTF-8
      -Djava.io.tmpdir=. -DONLINE_JUDGE=true {retry} -cp ../program{class_path} {main_class}
    function:
      files: JudgeDriver.java
      compile: >-
        {tool} -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xmx1g -J-Xss64m
        -encoding UTF-8 -proc:none {flags} -d . {sources} ../support/JudgeDriver.java
      run: >-
        {bin}/java -XX:-UsePerfData -XX:+UseSerialGC -XX:ActiveProcessorCount=1 -XX:NewRatio=7
        -XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000 -XX:Tier3CompileThreshold=15000
        -XX:+DisplayVMOutputToStderr -Xlog:disable -Xmx{heap_mib}m -Xss{stack_kib}k -Dfile.encoding=UTF-8
        -Djava.io.tmpdir=. -DONLINE_JUDGE=true -cp ../program{class_path} judge.driver.JudgeDriver {main_class} {function} {signature}
    warm_start:
      # Compiling this loads the parts of the compiler that most submissions need.
      sample: |
        import java.io.*;
        import java.util.*;
        class Main {
            enum Kind { A }
            public static void main(String[] args) throws IOException {
                Map<String, List<Long>> all = new HashMap<>();
                try (Scanner in = new Scanner(System.in)) {
                    for (int[] n = {1}; n[0] > 0; n[0]--) all.computeIfAbsent(in.next(), k -> new ArrayList<>()).add(1L);
                } catch (RuntimeException e) {
                    switch (Kind.A) { case A: break; }
                }
                for (long x : all.get("")) System.out.printf("%f" + x, x > 0 ? (double) x : 0);
                all.keySet().forEach(System.out::println);
            }
        }
      make: '{tool} -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xmx1g -J-XX:ArchiveClassesAtExit=javac.jsa -proc:none -d . {sources}'
      # javac otherwise starts with a heap of 8 MiB, and collects it many times.
      flags: -J-XX:SharedArchiveFile=../warm/javac.jsa -J-Xlog:disable -J-Xms64m
    advice:
      - compiler: 'symbol: +(?:variable|class) IO$'
        say: the class IO needs Java 25; use System.out and Scanner
      - source: '\A(?s:.*?)new\s+(?:Scanner|InputStreamReader)\s*\(\s*System\.in(?s:.*?)new\s+(?:Scanner|InputStreamReader)\s*\(\s*System\.in'
        say: make only one Scanner or reader of System.in; the first one takes input ahead, which the others then miss
      - errors: '^Exception in thread .*NoSuchElementException.*\n\s*at \S*java\.util\.Scanner'
        say: it read more input than there is, or made more than one Scanner
      - errors: '^Exception in thread .*(?:FileNotFound|NoSuchFile)Exception'
        say: it opens a file that is not here
    out_of_memory: '^(Exception in thread .*|Caused by: |Exception: )java\.lang\.OutOfMemoryError(?!: unable to create)'
    uncaught: 'Exception in thread "main" '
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
    files: preload.js
    compile: '{tool} {retry} --check {entry}'
    run: >-
      {tool} --max-old-space-size={heap_mib} --stack-size={stack_kib} {flags} {retry}
      --require ../support/preload.js {entry}
    function:
      files: preload.js driver.js
      compile: '{tool} {retry} --check {entry}'
      run: >-
        {tool} --max-old-space-size={heap_mib} --stack-size={stack_kib} {flags} {retry}
        --require ../support/preload.js ../support/driver.js {entry} {function} {signature}
    includes: '\b(?:require\s*\(|from|import\s*+\(?)\s*[''"`](\.[^''"`\n]*)[''"`]|(?://.*|/\*(?s:.*?)(?:\*/|\z)|"(?:\\.|[^"\\\n])*+"|''(?:\\.|[^''\\\n])*+'')(*SKIP)(*F)'
    retries:
      # Node.js 12 has ?. and ?? only behind flags.
      - when: '\?[.?].*\n.*\^.*\s+SyntaxError: Unexpected token .[.?].$'
        flags: --harmony-optional-chaining --harmony-nullish
        run_flags: --harmony-optional-chaining --harmony-nullish
    advice:
      - errors: '^ReferenceError: (?:prompt|alert|document|window) is not defined'
        say: it uses what only a browser has; read standard input and print with console.log
      - errors: '^Error(?: \[\w+\])?: Cannot find (?:module|package)'
        say: it imports a module that is neither installed here nor handed in
      - errors: '^TypeError: .*\.(?:at|replaceAll|findLast|findLastIndex|toSorted|toReversed|hasOwn) is not a function|^ReferenceError: structuredClone is not defined'
        say: it may use a method that is newer than the Node.js here
    out_of_memory: '^FATAL ERROR: .*out of memory|^RangeError: Array buffer allocation failed'
    uncaught: '^Node\.js v\d+.*\s*\z'
    time_factor: 3
    extra_time: 2s
    memory_factor: 2
    extra_memory: 96MiB
    hello: console.log("hello");

  pypy:
    like: python
    title: PyPy
    resident: false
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
      {tool} -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Djava.io.tmpdir=. {flags}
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
    compile: '{tool} {flags} -v0 -vew -l- -XS -FE. -omain {entry}'
    run: ../program/main
    entry: '(?i)\A(?![\s\S]*^\s*unit\s+\w+\s*;)'
    out_of_memory: '^Runtime error 203 |^EOutOfMemory'
    hello: "begin writeln('hello') end."
