#include <csignal>

#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

class Limits : public Judge {
protected:
    json strain(const std::string& how, const std::string& limits = "time: 5s, memory: 256MiB") {
        return run(one_test(how, "ok", "limits: {" + limits + "}"), program("limits.c"));
    }
    json source(const std::string& name, const std::string& text,
                const std::string& limits = "time: 5s, memory: 256MiB") {
        write(name, text);
        return run(one_test("", "ok", "limits: {" + limits + "}"), name);
    }
};

TEST_F(Limits, ReportStatesTheLevel) { EXPECT_EQ(strain("nothing 0")["isolation"], setting.isolation); }

TEST_F(Limits, MemoryCountsWhereverItIsTouched) {
    for (const std::string place : {"heap", "global", "shared", "after-main"}) {
        const json over = strain(place + " 800");
        EXPECT_THAT(over, Gets("MLE", "256 MiB")) << place;
        EXPECT_LT(over["tests"][0]["memory_kib"], 700 << 10) << place << " was not stopped";
    }
    for (const std::string place : {"heap", "global", "shared"}) {
        const json under = strain(place + " 240");
        EXPECT_THAT(under, Gets("AC")) << place;
        EXPECT_NEAR(under["tests"][0]["memory_kib"].get<int>(), 242 << 10, 4 << 10) << place;
    }
}

TEST_F(Limits, MemoryOfChildrenAddsUp) {
    EXPECT_THAT(strain("split 100", "time: 5s, processes: 9"), Gets("MLE"));
    EXPECT_THAT(strain("split 20", "time: 5s, processes: 9"), Gets("AC"));
}

TEST_F(Limits, PagesSharedWithChildrenCountOnce) {
    EXPECT_THAT(strain("inherited 150", "time: 5s, processes: 9"), Gets("AC"));
}

TEST_F(Limits, ABriefPeakCounts) {
    EXPECT_THAT(strain("brief 17", "memory: 16MiB"), Gets("MLE"));
    EXPECT_THAT(strain("brief 12", "memory: 16MiB"), Gets("AC"));
}

TEST_F(Limits, DeclaredButUntouchedMemoryIsFree) {
    EXPECT_THAT(strain("sparse 0", "memory: 16MiB"), Gets("AC"));
}

TEST_F(Limits, MemoryThatCouldNotBeCountedIsRefused) { EXPECT_THAT(strain("uncounted 0"), Gets("AC")); }

TEST_F(Limits, TheInputIsNotTheProgramsMemory) {
    for (const auto& [how, verdict] : {std::pair("stream 0", "AC"), {"map 0", "AC"}, {"map 40", "MLE"}}) {
        write("big/1.in", how + std::string(100 << 20, '\n'));
        write("big/1.out", "ok");
        EXPECT_THAT(run("big", program("limits.c"), {"--memory-limit", "16MiB"}), Gets(verdict)) << how;
    }
}

TEST_F(Limits, TheStackMayGrowToTheMemoryLimit) {
    EXPECT_THAT(strain("recurse 1000000"), Gets("AC"));
    EXPECT_THAT(strain("recurse 100000000"), Gets("MLE"));
}

TEST_F(Limits, ExitCodesAndStandardErrorCannotPassForOtherVerdicts) {
    for (const std::string code : {"1", "11", "137", "152"})
        EXPECT_THAT(strain("exit " + code), Gets("RE", "code " + code));
    for (const int signal : {SIGKILL, SIGXCPU, SIGTERM})
        EXPECT_THAT(strain("signal " + std::to_string(signal)), Gets("RE"));
}

TEST_F(Limits, SignalsAreNamedInPlainWords) {
    EXPECT_THAT(strain("null 0"), Gets("RE", "bad memory access"));
    EXPECT_THAT(strain("signal " + std::to_string(SIGFPE)), Gets("RE", "division by zero"));
    EXPECT_THAT(strain("abort 0"), Gets("RE", "abort"));
}

TEST_F(Limits, AnUnknownSystemCallOnlyFails) { EXPECT_THAT(strain("unknown-call 0"), Gets("AC")); }

TEST_F(Limits, CpuTimeDecides) {
    const json under = strain("spin 200", "time: 400ms");
    EXPECT_THAT(under, Gets("AC"));
    EXPECT_GE(under["tests"][0]["time_ms"], 200);
    EXPECT_THAT(strain("spin 220", "time: 200ms"), Gets("TLE", "200 ms of CPU time"));
    const json endless = strain("spin 20000", "time: 200ms");
    EXPECT_THAT(endless, Gets("TLE"));
    EXPECT_LT(endless["tests"][0]["time_ms"], 2000);
}

TEST_F(Limits, CpuTimeOfThreadsAndChildrenAddsUp) {
    const std::string limits = "time: 400ms, processes: 4";
    for (const char* how : {"two-threads 300", "abandoned-child 300", "ignored-children 80"})
        EXPECT_THAT(strain(how, limits), Gets("TLE", "CPU")) << how;
    for (const char* how : {"two-threads 100", "abandoned-child 100", "ignored-children 10"})
        EXPECT_THAT(strain(how, limits), Gets("AC")) << how;
}

TEST_F(Limits, SittingIdleRunsOutTheWallClock) {
    for (const std::string& how :
         Strings{"sleep 20000", "signal " + std::to_string(SIGSTOP), "wait-for-input 0"}) {
        EXPECT_THAT(strain(how, "time: 50ms"), Gets("TLE", "sat idle")) << how;
    }
    EXPECT_THAT(strain("sleep 300", "time: 50ms"), Gets("AC"));
}

TEST_F(Limits, OutputIsLimited) {
    EXPECT_THAT(strain("print 4000"), Gets("OLE", "64 MiB"));
    EXPECT_THAT(strain("nothing 0", "output: 3B"), Gets("AC"));
    EXPECT_THAT(strain("nothing 0", "output: 2B"), Gets("OLE"));
}

TEST_F(Limits, AFloodOnStandardErrorChangesNothing) { EXPECT_THAT(strain("errors 100"), Gets("AC")); }

TEST_F(Limits, TheDiskCannotBeFilled) {
    for (const std::string how : {"files", "deleted-files"}) {
        EXPECT_THAT(strain(how + " 1"), Gets("AC")) << how;
        EXPECT_THAT(strain(how + " 20"),
                    setting.isolation == "full" ? Gets("RE", "code 8") : Gets("OLE", "64 MiB"))
            << how;
    }
}

TEST_F(Limits, AScratchFolderOfAnyDepthIsCleanedUp) {
    write("p.yaml", "format: 1\ntests: [{input: nest 3000, output: ok}, {input: nothing 0, output: ok}]");
    const Strings verdicts = column(run("p.yaml", program("limits.c"), {"--jobs", "1"})["tests"], "verdict");
    EXPECT_THAT(verdicts, ElementsAre(setting.isolation == "full" ? "AC" : "OLE", "AC"));
}

TEST_F(Limits, ThreadsAndProcessesAreCapped) {
    EXPECT_THAT(strain("threads 100"), Gets("AC"));
    EXPECT_THAT(strain("threads 390"), Gets("RE"));
    EXPECT_THAT(strain("children 1"), Gets("RE", "code 9"));
    EXPECT_THAT(strain("children 3", "processes: 4"), Gets("AC"));
    EXPECT_THAT(strain("children 4", "processes: 4"), Gets("RE", "4 processes"));
}

TEST_F(Limits, StandardStreamsCanBeOpenedByName) {
    EXPECT_THAT(strain("by-name 0"), Gets("AC"));
    EXPECT_THAT(strain("by-name 0" + std::string(50000, ' ')), Gets("AC"));
}

TEST_F(Limits, InputNeedNotBeRead) {
    EXPECT_THAT(strain("nothing 0" + std::string(2 << 20, ' ')), Gets("AC"));
}

TEST_F(Limits, RuntimesThatReserveHugeAddressSpacesStart) {
    for (const char* limits : {"memory: 256MiB", "memory: 16MiB"}) {
        EXPECT_THAT(source("A.java",
                           R"(class A { public static void main(String[] a) { System.out.println("ok"); } })",
                           limits),
                    Gets("AC"));
        EXPECT_THAT(source("a.js", "require('fs').readFileSync('/dev/stdin'); console.log('ok')", limits),
                    Gets("AC"));
        EXPECT_THAT(source("a.py", "import random, decimal, json; print('ok')", limits), Gets("AC"));
    }
}

TEST_F(Limits, RunningOutOfMemoryInARuntimeIsMle) {
    EXPECT_THAT(
        source("A.java",
               "class A { public static void main(String[] a) { long[] x = new long[200_000_000]; } }"),
        Gets("MLE"));
    EXPECT_THAT(source("a.py", "x = [0] * 10**15"), Gets("MLE"));
    EXPECT_THAT(source("a.py", "x = b'a' * 10**9"), Gets("MLE"));
    EXPECT_THAT(
        source("a.js", "const a = []; for (let i = 0; i < 200; i++) a.push(new Array(1e6).fill(0.5));",
               "memory: 32MiB"),
        Gets("MLE"));
    EXPECT_THAT(source("a.cpp", "char* volatile p; int main() { p = new char[1UL << 50]; }"), Gets("MLE"));
    EXPECT_THAT(source("a.py", "import sys; print('MemoryError', file=sys.stderr); print('ok')"), Gets("AC"));
}

TEST_F(Limits, ACompilerThatRunsAwayIsACompileErrorThatNamesTheLimit) {
    EXPECT_THAT(source("a.c", "#include \"/dev/zero\"\n"), Gets("CE", "memory limit"));
    EXPECT_THAT(source("a.c", "char big[400 << 20] = {1};\nint main(void) { return big[5]; }\n"),
                Gets("CE", "file size limit"));
}

TEST_F(Limits, PermittedProcessesCanShareSemaphoresAtFullIsolation) {
    if (setting.isolation != "full") GTEST_SKIP() << "there is no private /dev/shm without namespaces";
    EXPECT_THAT(
        source("a.py", "import multiprocessing as m\nwith m.Pool(2) as pool: print(*pool.map(str, ['ok']))",
               "processes: 4"),
        Gets("AC"));
}

}  // namespace
}  // namespace judge::test
