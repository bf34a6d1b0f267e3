#include <fcntl.h>

#include "judge/common/os/files.hpp"
#include "judge/runner/sandbox/sandbox.hpp"
#include "tests/support/fixture.hpp"

// The sandbox used directly, in the setting that the test process itself is in.

namespace judge::test {
namespace {

using sandbox::Command;
using sandbox::RunResult;

class Runs : public Judge {
protected:
    static std::vector<Command> commands(std::initializer_list<const char*> scripts) {
        std::vector<Command> made;
        for (const char* script : scripts)
            made.push_back({.arguments = {"/bin/sh", "-c", script}, .limits = {.processes = 4}});
        return made;
    }

    sandbox::Sandbox box{{.spawner = built_program("judge")}, 1};
};

TEST_F(Runs, AReadingOfMemoryOwesNothingToTheJudgesOwn) {
    const std::vector<char> ballast(500 << 20, 1);
    sandbox::Sandbox late({.spawner = built_program("judge")}, 1);
    const RunResult run_result = late.run(0, commands({"true"})).at(0);
    EXPECT_TRUE(run_result.succeeded());
    EXPECT_LT(run_result.memory, 8_MiB);
    EXPECT_EQ(ballast.back(), 1);
}

TEST_F(Runs, CommandsOfOneRunTalkThroughPipesAndEndInAKnownOrder) {
    for (int round = 0; round < 20; ++round) {
        std::vector<Command> pair = commands({"echo ping; read reply; read never; echo $reply >&2; exit 4",
                                              "read word; echo $word pong; exit 3"});
        for (const int from : {0, 1}) {
            os::Pipe pipe = os::make_pipe();
            pair[from].output = std::move(pipe.writer);
            pair[1 - from].input = std::move(pipe.reader);
        }
        const std::vector<RunResult> run_result = box.run(0, std::move(pair));
        EXPECT_EQ(run_result[0].errors, "ping pong\n");
        EXPECT_EQ(std::pair(run_result[0].exit_code, run_result[0].exit_order), std::pair(4, 1));
        EXPECT_EQ(std::pair(run_result[1].exit_code, run_result[1].exit_order), std::pair(3, 0));
    }
}

TEST_F(Runs, NothingCarriesOverFromOneTestToTheNext) {
    write("a.c", R"(#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
char block[100 << 20];
int main(void) {
    struct stat file;
    if (fstat(open("note", O_CREAT | O_EXCL | O_WRONLY, 0600), &file) != 0) return 1;
    if (getchar() == 'b') for (memset(block, 1, sizeof block); clock() < CLOCKS_PER_SEC / 2;) {}
    printf("pid %d, inode %lu, %d", getpid(), (unsigned long)file.st_ino, block[getpid() % 9]);
})");
    const json tests = run(
        write("p.yaml",
              "format: 1\nsamples: [{input: a, output: x}, {input: big, output: x}, {input: c, output: x}]"),
        "a.c", {"--jobs", "1"})["tests"];
    EXPECT_THAT(tests[1]["memory_kib"], testing::Gt(100'000));
    EXPECT_THAT(tests[2]["memory_kib"], testing::Lt(20'000));
    EXPECT_THAT(tests[2]["time_ms"], testing::Lt(tests[1]["time_ms"]));
    EXPECT_THAT(tests[2]["actual"], HasSubstr("inode"));
    if (setting.isolation == "full") {
        EXPECT_EQ(tests[2]["actual"], tests[0]["actual"]);
    }
}

TEST_F(Runs, EachTestHasItsOwnArgumentsAndFilesOfAnySize) {
    write("a.c", R"(#include <stdio.h>
int main(int count, char** words) {
    const char* names[] = {"a", "deep/er/b"};
    for (int i = 0; i < 2; ++i) {
        FILE* file = fopen(names[i], "r+");
        if (file != NULL && fseek(file, 0, SEEK_END) == 0) printf("%s:%ld ", names[i], ftell(file));
    }
    printf("%d %s", count, words[count - 1]);
})");
    write("large", std::string(199'999, 'x') + "\n");
    const json result = run(write("p.yaml", R"(format: 1
tests:
- {args: [x, y], given_files: {a: {text: "12\n"}}, output: "a:3 3 y"}
- {args: [z], given_files: {deep/er/b: {text: "1\n"}}, output: "deep/er/b:2 2 z"}
- {args: [v], given_files: {a: large, deep/er/b: {text: "1\n"}}, output: "a:200000 deep/er/b:2 2 v"}
- {args: [u], output: 2 u}
- {args: [t], output: 2 t})"),
                            "a.c", {"--jobs", "1"});
    EXPECT_THAT(result, Gets("AC"));
}

TEST_F(Runs, SeveralWantedFilesComeBackWhole) {
    write("a.py",
          "open('a', 'w').write('1')\nopen('b', 'w').write('2 ' * 200_000)\nopen('c', 'w').write('3')");
    write("b", replace_all(std::string(200'000, '2'), "2", "2 "));
    const auto expecting = [&](const std::string& last) {
        return run(
            write("p.yaml", "format: 1\ntests: [{input: x, expected_files: {a: {text: 1}, b: b, c: {text: " +
                                last + "}}}]"),
            "a.py");
    };
    EXPECT_THAT(expecting("3"), Gets("AC"));
    EXPECT_THAT(expecting("1"), Gets("WA"));
}

TEST_F(Runs, OnlyPlainFilesAreKept) {
    const std::string secret = write("secret", "x");
    os::make_folders(path("kept"));
    std::vector<Command> one =
        commands({"mkdir d; echo made > d/file; ln -s $0 link; ln -s / d/root; mkfifo pipe"});
    one[0].arguments.push_back(secret);
    one[0].environment = {"PATH=/usr/bin:/bin"};
    one[0].keep = os::open(path("kept"), O_RDONLY);
    ASSERT_TRUE(box.run(0, std::move(one))[0].succeeded());
    EXPECT_THAT(os::user_files_below(path("kept"), 10), ElementsAre("d/file"));
    EXPECT_EQ(read("kept/d/file"), "made\n");
}

TEST_F(Runs, OutputThatCannotBeSavedIsAHostError) {
    std::vector<Command> one = commands({"echo words"});
    one[0].output = os::open("/dev/full", O_WRONLY);
    EXPECT_THAT(box.run(0, std::move(one))[0].host_error, HasSubstr("No space left"));
}

}  // namespace
}  // namespace judge::test
