#include "judge/apps/server/db/codec.hpp"

#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/db/queue.hpp"
#include "judge/apps/server/db/revisions.hpp"
#include "judge/common/os/files.hpp"
#include "tests/support/fixture.hpp"

// tests/apps/server/schema-1/ holds these records as the first release wrote them. Those files never change.
// Every field differs from its default and from its neighbours, so that a lost or swapped key shows.

namespace judge::test {
namespace {

using namespace server;

classroom::DateTime date_time(int serial) {
    return {.utc = Instant(std::chrono::seconds(1'800'000'000 + serial)),
            .has_zone = true,
            .has_seconds = serial % 2 == 1,
            .text = "moment " + std::to_string(serial)};
}

const TestSetVersion test_set{.draw = 1, .time_limit = 1500ms, .inputs_digest = "inputs"};
const classroom::LatePolicy late{.per_day = 0.125, .cap = 0.75};
const std::vector<StoredFile> kept{{.name = "a.yaml", .digest = "d1"}, {.name = "풀이.py", .digest = "d2"}};
const std::vector<toolchain::SourceFile> sources{{.name = "a.c", .bytes = std::string("\0\xFF", 2)}};

Outcome outcome(bool is_validator_error) {
    return {.verdict = Verdict::WA,
            .time = 11ms,
            .wall = 12ms,
            .memory = 13_KiB,
            .message = "message",
            .public_message = std::string("discreet"),
            .transcript = Transcript{.input = "in",
                                     .expected = "expected",
                                     .found = "found",
                                     .errors = "errors",
                                     .difference = Difference{.line = 2,
                                                              .expected = "x",
                                                              .expected_column = 3,
                                                              .found = "y",
                                                              .found_column = 4},
                                     .dialogue = "dialogue"},
            .share = 0.5,
            .points = 2.5,
            .is_validator_error = is_validator_error,
            .needs_review = !is_validator_error};
}

TestResult test_result(bool is_visible) {
    TestResult test{outcome(is_visible)};
    test.name = "name";
    test.group = "group";
    test.hint = "hint";
    test.is_visible = is_visible;
    test.is_skipped = !is_visible;
    test.score = 1.5;
    test.max_score = 6;
    return test;
}

Result result() {
    return {.verdict = Verdict::TLE,
            .score = 7.5,
            .max_score = 20,
            .message = std::string("words"),
            .groups = {{.name = "small", .score = 3.5, .max_score = 9, .passed = 1, .tests = 2}},
            .tests = {test_result(true), test_result(false)},
            .provenance = {.judge_version = "0.1.0",
                           .isolation = "full",
                           .accounting = "cgroup",
                           .language = "c",
                           .compiler = "gcc 12",
                           .compile_command = {"gcc", "a.c"},
                           .run_command = {"main"},
                           .source_digest = "source",
                           .tests_digest = "tests",
                           .comparison = "tokens",
                           .draw = 1,
                           .time_limit = 2s,
                           .memory_limit = 64_MiB}};
}

TaskManifest task(bool has_output_validator) {
    return {.id = "sum",
            .summary = {.title = "Sum",
                        .has_output_validator = has_output_validator,
                        .has_open_scores = !has_output_validator},
            .points = 60,
            .languages = {{.name = "c",
                           .title = "C",
                           .extensions = {".c"},
                           .companions = {".h"},
                           .time_limit = 3s,
                           .memory_limit = 32_MiB,
                           .declaration = "int f()"}},
            .statements = {{.language = "ko", .format = ".md", .text = "더하세요"}},
            .attachments = kept,
            .first_download = 1,
            .samples = {{.input = "1 2", .answer = "3"}},
            .input_file = "in.txt",
            .output_file = "out.txt",
            .is_output_only = true,
            .runs_own_input = false,
            .test_set = test_set};
}

template <class Record>
void expect_pinned(const std::string& name, const Record& record) {
    const std::string golden =
        os::read_user_file(source_path("tests/apps/server/schema-1/" + name + ".cbor"), 1_MiB);
    EXPECT_EQ(encode(decode<Record>(golden)), encode(record)) << name << " is read differently";
    for (const json& change : json::diff(json::from_cbor(golden), json::from_cbor(encode(record))))
        EXPECT_EQ(change["op"], "add") << name << " is written differently at " << change["path"];
}

TEST(StoredRecords, Files) {
    expect_pinned("kept-files", kept);
    expect_pinned("sources", sources);
}

TEST(StoredRecords, Manifest) {
    expect_pinned(
        "outline",
        Manifest{
            .title = "Week 3",
            .tasks = {task(true), task(false)},
            .due = date_time(1),
            .time_zone = "Asia/Seoul",
            .late = late,
            .extensions = {{.student = "99990001", .until = date_time(2), .task = 1}},
            .adjustments = {{.student = "99990002", .task = 0, .sets = true, .amount = 4.5, .reason = "why"}},
            .searches_smallest = false});
}

TEST(StoredRecords, Settings) {
    for (const int flags : {0b111, 0b001, 0b010}) {
        const bool first = (flags & 1) != 0;
        const bool second = (flags & 2) != 0;
        const bool third = (flags & 4) != 0;
        expect_pinned("settings-" + std::to_string(flags),
                      Settings{.is_published = first,
                               .time_zone = "Asia/Seoul",
                               .window = {.opens = date_time(1), .due = date_time(2), .closes = date_time(3)},
                               .sections = {{"A", {.due = date_time(4)}}},
                               .late = late,
                               .attempts = 5,
                               .counts_last = second,
                               .shows_smallest = !first,
                               .releases_tests = third,
                               .exam = {.has_one_device = first,
                                        .addresses = {"10.1.0.0/16"},
                                        .hides_earlier_work = second,
                                        .withholds_results = third}});
    }
}

TEST(StoredRecords, WorkersMessages) {
    expect_pinned("job", Job{.id = JobId{17},
                             .kind = JobKind::search,
                             .judge_version = "0.1.0",
                             .assignment = kept,
                             .task = 2,
                             .test_set = test_set,
                             .student = "99990001",
                             .language = "c",
                             .files = sources,
                             .input = "own input",
                             .earlier = result()});
    const authoring::Counterexample found{.input = "0", .expected = "1", .outcome = outcome(false)};
    expect_pinned("judged",
                  JobResult{.result = result(),
                            .texts = {{.input = "1 2", .answer = "3"}},
                            .smallest = authoring::StressResult{
                                .found = found, .tried = 8, .obstacle = "obstacle", .warning = "warning"}});
}

TEST(StoredRecords, AResultKeepsItsWarnings) {
    EXPECT_EQ(decode<JobResult>(encode(JobResult{.result = {.warnings = std::string("a.c:1")}}))
                  .result.warnings.english(),
              "a.c:1");
}

/// tests/apps/server/schema-2/ holds, as JSON, records that set only the keys that schema 1 lacks.
template <class Record>
void expect_added_keys(const std::string& name, const Record& record) {
    const json golden =
        json::parse(os::read_user_file(source_path("tests/apps/server/schema-2/" + name + ".json"), 1_MiB));
    const std::vector<std::uint8_t> bytes = json::to_cbor(golden);
    EXPECT_EQ(encode(decode<Record>(std::string(bytes.begin(), bytes.end()))), encode(record)) << name;
}

TEST(StoredRecords, KeysThatCameWithSchema2) {
    TestResult test{{.public_message = tr("printed more than {1}", "1 MiB"),
                     .transcript = Transcript{.printed = "debug"}}};
    expect_added_keys(
        "job-result",
        JobResult{{.message = tr("it is empty"), .tests = {test}, .warnings = std::string("a.c:1")}});
    expect_added_keys("manifest", Manifest{.stated_keys = Strings{"due"}});
}

TEST(StoredRecords, TheEnglishOfSchema1IsStillShownInKorean) {
    const auto stored = [](const std::string& text) {
        const json record{{"result", {{"tests", {{{"discreet_message", text}}}}}}};
        const std::vector<std::uint8_t> bytes = json::to_cbor(record);
        const UserMessage message =
            decode<JobResult>(std::string(bytes.begin(), bytes.end())).result.tests.at(0).public_message;
        EXPECT_EQ(message.english(), text);
        return message.in("ko");
    };
    EXPECT_EQ(stored("used more than 2s of CPU time"), "제한 시간(2s)을 넘겼습니다");
    EXPECT_EQ(stored("exited with an error; main has to return 0"),
              "오류로 종료했습니다. main은 0을 반환해야 합니다");
    EXPECT_EQ(stored("the function should be: int f()\na.c:1: error\nwrong answer"),
              "함수는 다음과 같은 형태여야 합니다: int f()\na.c:1: error\nwrong answer");
    for (const char* checkers : {"the list is empty", "too long; try again", ""})
        EXPECT_EQ(stored(checkers), checkers);
}

TEST(StoredRecords, PlainTextStaysPlainEvenIfItReadsLikeAMessage) {
    const JobResult record{{.message = std::string("wrong answer")}};
    EXPECT_EQ(decode<JobResult>(encode(record)).result.message.in("ko"), "wrong answer");
}

TEST(StoredRecords, EnumeratorsKeepTheirNumbers) {
    const auto numbers = [](auto... values) { return std::vector{number_of(values)...}; };
    EXPECT_THAT(numbers(Role::student, Role::assistant, Role::teacher), ElementsAre(0, 1, 2));
    EXPECT_THAT(
        numbers(CredentialKind::setup_link, CredentialKind::sign_in_link, CredentialKind::session,
                CredentialKind::api_token, CredentialKind::worker_token, CredentialKind::metrics_token),
        ElementsAre(0, 1, 2, 3, 4, 5));
    EXPECT_THAT(numbers(JobKind::attempt, JobKind::samples, JobKind::own_input, JobKind::search),
                ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(numbers(JobState::waiting, JobState::with_broker, JobState::running), ElementsAre(0, 1, 2));
    EXPECT_THAT(numbers(Revision::State::verifying, Revision::State::verified, Revision::State::refused),
                ElementsAre(0, 1, 2));
    using enum Revision::Activation;
    EXPECT_THAT(numbers(at_once, unless_points_or_times_change, on_request), ElementsAre(0, 1, 2));
    EXPECT_THAT(numbers(Lane::regrades, Lane::searches), ElementsAre(-1, -2));
}

}  // namespace
}  // namespace judge::test
