#include <fcntl.h>

#include <deque>

#include "judge/common/os/paths.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/processes.hpp"

namespace judge::test {
namespace {

class Caching : public Judge {
protected:
    Caching() {
        cache = path("cache");
        // No two runs of it print the same, so its message shows whether it ran.
        write("stamp.c",
              "#include <stdio.h>\n#include <time.h>\nint main(void) { struct timespec t; "
              "clock_gettime(CLOCK_REALTIME, &t);"
              "printf(\"%ld%ld\", t.tv_sec, t.tv_nsec); return 0; }");
        write("sum.c", sum_in_c);
        write("p.yaml",
              "format: 1\nreference: sum.c\nrandom: 6\ninput: [{list: {length: 9000, of: 1..999}}]");
    }

    std::string stamp(const std::string& problem, const Strings& flags = {}) {
        const std::string message = run(problem, "stamp.c", flags)["tests"][0]["message"];
        return message.substr(message.find("found"));
    }

    Strings entries() const { return os::expand(cache, "*/*/*/*"); }
};

TEST_F(Caching, AResultIsReusedUntilAnythingThatDecidesItChanges) {
    const std::string first = stamp(one_test("1", "x"));
    EXPECT_EQ(stamp(one_test("1", "x", "title: another")), first);
    EXPECT_NE(stamp(one_test("2", "x")), first);
    EXPECT_NE(stamp(one_test("1", "y")), first);
    one_test("1", "x");
    for (const Strings& flags : std::vector<Strings>{
             {"--time-limit", "3s"}, {"--memory-limit", "99MiB"}, {"--compare", "lines"}, {"--no-sandbox"}}) {
        EXPECT_NE(stamp("one.yaml", flags), first) << flags[0];
    }
    environment = {"JUDGE_LANGUAGES=" + write("languages.yaml", "format: 1\nlanguages: {c: {flags: -O1}}")};
    EXPECT_NE(stamp("one.yaml"), first);
    write("bin/gcc", "#!/bin/sh\nexec /usr/bin/gcc \"$@\"\n", 0755);
    environment = {"PATH=" + path("bin") + ":/usr/bin"};
    EXPECT_NE(stamp("one.yaml"), first);
    environment.clear();
    EXPECT_EQ(stamp("one.yaml"), first);
    EXPECT_NE(stamp("one.yaml", {"--no-cache"}), first);
}

TEST_F(Caching, AChangedReferenceChangesTheAnswers) {
    write("copy.c", sum_in_c);
    EXPECT_THAT(run("p.yaml", "copy.c"), Gets("AC"));
    write("sum.c", replace_all(sum_in_c, "a + b", "a + b + 1"));
    EXPECT_THAT(run("p.yaml", "copy.c"), Gets("WA"));
}

TEST_F(Caching, DamagedEntriesAreNoticedAndMadeAgain) {
    const json first = run("p.yaml", "sum.c");
    for (const bool keeps_size : {false, true}) {
        ASSERT_GT(entries().size(), 20);
        for (const std::string& entry : entries()) {
            const auto size = static_cast<off_t>(os::open(entry, O_RDONLY).size().count);
            chmod(entry.c_str(), 0644);
            ASSERT_EQ(truncate(entry.c_str(), size / 2), 0);
            if (keeps_size) {
                ASSERT_EQ(truncate(entry.c_str(), size), 0);
            }
        }
        const json again = run("p.yaml", "sum.c");
        EXPECT_THAT(again, Gets("AC"));
        EXPECT_EQ(again["made_by"], first["made_by"]);
    }
}

TEST_F(Caching, APrecompiledHeaderChangesNoVerdict) {
    const std::string problem = one_test("", "3");
    const std::string body = "int main() { std::vector<int> v(3); std::printf(\"%zu\", v.size()); }\n";
    const std::string both = "#include <cstdio>\n#include <vector>\n";
    auto verdict = [&, serial = 0](const std::string& start) mutable {
        return run(problem, write("a.cpp", start + body + "//" + std::to_string(++serial)));
    };
    const auto large_entries = [&] {
        Strings all = entries();
        std::erase_if(all, [](const std::string& entry) { return os::open(entry, O_RDONLY).size() < 2_MiB; });
        return all;
    };
    for (int round = 0; round < 3; ++round) EXPECT_THAT(verdict(both), Gets("AC"));
    const Strings of_first_header = large_entries();
    EXPECT_THAT(verdict(both), Gets("AC"));
    Strings of_both = large_entries();
    std::erase_if(of_both, [&](const std::string& entry) { return contains(of_first_header, entry); });
    ASSERT_EQ(of_both.size(), 1);
    EXPECT_THAT(verdict("#include <cstdio>\n// \\\n#include <vector>\n"), Gets("CE"));
    EXPECT_THAT(verdict(both + "std::map<int, int> missing;\n"),
                AllOf(Gets("CE", "a.cpp:3"), Not(Gets("CE", "warm"))));

    const std::string header = of_both[0];
    chmod(header.c_str(), 0644);
    os::open(header, O_WRONLY).write(std::string(4096, 'x'));
    EXPECT_THAT(verdict(both), Gets("AC"));
    EXPECT_TRUE(std::ranges::any_of(large_entries(), [](const std::string& entry) {
        return os::open(entry, O_RDONLY).read(Bytes{4}) == "gpch";
    }));
}

TEST_F(Caching, SeveralJudgesShareOneCache) {
    std::deque<os::ChildProcess> judges;
    for (int i = 0; i < 4; ++i) judges.emplace_back(call({"run", "p.yaml", "sum.c"}));
    for (os::ChildProcess& one : judges) EXPECT_EQ(one.wait(), 0);
    struct stat status {};
    ASSERT_EQ(stat(cache.c_str(), &status), 0);
    EXPECT_EQ(status.st_mode & 0777, 0700);
}

TEST_F(Caching, TheCacheMayBeDeletedInMidRun) {
    const std::string test = "- {input: 'sleep 200" + std::string(20000, ' ') + "', output: ok}\n";
    write("slow.yaml", "format: 1\ntests:\n" + test + test + test);
    os::ChildProcess running(call({"run", "slow.yaml", program("limits.c"), "--jobs", "1", "--no-cache"}));
    ASSERT_TRUE(eventually([&] { return !processes_below(running.id(), "main").empty(); }));
    ASSERT_TRUE(os::remove_tree(cache));
    EXPECT_EQ(running.wait(), 0);
}

}  // namespace
}  // namespace judge::test
