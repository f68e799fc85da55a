# The built-in languages, in the format of the user's config.yaml: see docs/languages.md.
# Optimisation flags and allowances follow Baekjoon Online Judge.
version: 1
cache_mib: 1024
languages:
  binary:
    run: "{main}"
    # The leak checker of a binary that was built with AddressSanitizer cannot work when confined.
    environment: ASAN_OPTIONS=detect_leaks=0

  c:
    family: gcc
    package: gcc libc6-dev
    extensions: [.c]
    companions: [.h, .inc]
    compile: gcc -std=gnu11 -O2 -static -DONLINE_JUDGE -DBOJ
      -s -pipe -fmax-errors=5 -idirafter . -o program {sources} -lm
    # Some programs link only when their inline functions are inlined, hence the second try.
    sanitize:
      - -O0 -g1 -no-pie -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS
      - -O1 -g1 -no-pie -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS -fno-omit-frame-pointer
    run: "{folder}/program"
    example: "#include <stdio.h>\nint main(void) { puts(\"ok\"); }"

  cpp:
    like: c
    package: g++
    extensions: [.cpp, .cc, .cxx, .c++, .C, .c]
    companions: [.h, .hpp, .hh, .hxx, .inc, .inl, .ipp, .tcc, .tpp]
    compile:
      - g++ -std=gnu++20 -O2 -static -DONLINE_JUDGE -DBOJ
        -s -pipe -fmax-errors=5 -idirafter . -o program {sources}
      - g++ -std=gnu++17 -O2 -static -DONLINE_JUDGE -DBOJ
        -s -pipe -fmax-errors=5 -idirafter . -o program {sources}
    example: "#include <cstdio>\nint main() { std::puts(\"ok\"); }"

  python:
    family: python
    package: python3
    extensions: [.py, .py3]
    compile: python3 -I -S -W ignore -c
      "import sys; sys.tracebacklimit = 0; f = sys.argv[1]; compile(open(f, 'rb').read(), f, 'exec')"
      {main}
    run: python3 -B -W ignore {main}
    time: {factor: 3, extra_seconds: 2}
    memory: {factor: 2, extra_mib: 32}
    example: print("ok")

  pypy:
    like: python
    package: pypy3
    compile: pypy3 -I -S -W ignore -c
      "import sys; sys.tracebacklimit = 0; f = sys.argv[1]; compile(open(f, 'rb').read(), f, 'exec')"
      {main}
    run: pypy3 -B -W ignore {main}
    # PyPy sizes its nursery by the processor's cache, which on a server exceeds a memory limit.
    environment: PYPY_GC_NURSERY=4MB
    memory: {factor: 2, extra_mib: 128}

  java:
    family: java
    package: default-jdk-headless
    extensions: [.java]
    compile: javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m
      -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 5 -XDstringConcat=inline -d . {sources}
    # The heap starts small and grows with what is live, so garbage alone breaks no memory limit.
    # Its ceiling is far above any limit, so a program that needs too much gets MLE and not RE.
    run: java -XX:+UseSerialGC -XX:-UsePerfData -Xms32m -Xmn16m -Xmx16g -Xss{stack_kib}k
      -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1 -cp {folder} {main}
    time: {factor: 2, extra_seconds: 1}
    memory: {factor: 2, extra_mib: 16}
    example: class Main { public static void main(String[] a) { System.out.println("ok"); } }

  javascript:
    family: node
    package: nodejs
    extensions: [.js, .mjs, .cjs]
    companions: [.json]
    compile: node --check {main}
    run: node --stack-size={stack_kib} --max-old-space-size={memory_mib} {main}
    environment: OPENSSL_CONF=/dev/null
    time: {factor: 3, extra_seconds: 2}
    memory: {factor: 2}
    example: console.log("ok");

  rust:
    family: rust
    package: rustc
    extensions: [.rs]
    compile: rustc --edition 2021 -O -A warnings -C linker=gcc -C link-arg=-s
      --crate-name program -o program {main}
    run: "{folder}/program"
    memory: {extra_mib: 16}
    example: fn main() { println!("ok"); }

  # Any other file that starts with `#!`.
  script:
    run: "{main}"
    processes: true
