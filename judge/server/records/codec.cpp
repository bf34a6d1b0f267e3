#include "judge/server/records/codec.hpp"

#include <nlohmann/json.hpp>

#include "judge/server/records/job.hpp"
#include "judge/server/records/settings.hpp"

namespace judge::server {

using nlohmann::json;

namespace {

/// Each `keys` function names the members of one structure, for both directions.
#define JUDGE_KEY(member) visit(#member, record.member);
#define JUDGE_KEYS(Type, ...)                                             \
    void keys(Type& record, const auto& visit) {                          \
        NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(JUDGE_KEY, __VA_ARGS__)) \
    }

JUDGE_KEYS(KeptFile, name, digest)
JUDGE_KEYS(toolchain::SourceFile, name, bytes)
JUDGE_KEYS(classroom::Moment, utc, has_zone, has_seconds, text)
JUDGE_KEYS(classroom::LatePolicy, per_day, cap)
JUDGE_KEYS(classroom::Extension, student, until, task)
JUDGE_KEYS(classroom::Adjustment, student, task, sets, amount, reason)
JUDGE_KEYS(classroom::TestText, input, answer)
JUDGE_KEYS(report::ProblemFace, title, has_referee, has_open_scores)
JUDGE_KEYS(LanguageChoice, name, title, extensions, companions, time_limit, memory_limit, declaration)
JUDGE_KEYS(StatementText, language, format, text)
JUDGE_KEYS(Recipe, draw, time_limit, inputs_digest)
JUDGE_KEYS(TaskOutline, id, face, points, languages, statements, attachments, first_download, samples,
           input_file, output_file, is_output_only, runs_alone, recipe)
JUDGE_KEYS(Outline, title, tasks, due, time_zone, late, extensions, adjustments, searches_smallest)
JUDGE_KEYS(Window, opens, due, closes)
JUDGE_KEYS(ExamRules, has_one_device, addresses, hides_earlier_work, withholds_results)
JUDGE_KEYS(Settings, is_published, time_zone, window, sections, late, attempts, counts_last, shows_smallest,
           releases_tests, exam)
JUDGE_KEYS(Difference, line, expected, expected_column, found, found_column)
JUDGE_KEYS(Transcript, input, expected, found, errors, difference, dialogue)
JUDGE_KEYS(Outcome, verdict, time, wall, memory, message, discreet_message, transcript, share, points,
           blames_referee, is_questionable)
JUDGE_KEYS(GroupResult, name, score, max_score, passed, tests)
JUDGE_KEYS(Provenance, judge_version, isolation, accounting, language, compiler, compile_command, run_command,
           source_digest, tests_digest, comparison, draw, time_limit, memory_limit)
JUDGE_KEYS(Result, verdict, score, max_score, message, groups, tests, provenance)
JUDGE_KEYS(authoring::Counterexample, input, expected, outcome)
JUDGE_KEYS(authoring::StressResult, found, tried, obstacle, warning)
JUDGE_KEYS(Judged, result, texts, smallest)
JUDGE_KEYS(Job, id, kind, judge_version, assignment, task, recipe, student, language, files, input, earlier)

void keys(TestResult& record, const auto& visit) {
    keys(static_cast<Outcome&>(record), visit);
    NLOHMANN_JSON_EXPAND(
        NLOHMANN_JSON_PASTE(JUDGE_KEY, name, group, hint, is_visible, is_skipped, score, max_score))
}

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string>;

template <class T>
json written(T& value) {
    if constexpr (std::is_same_v<T, Verdict>) {
        return std::string(to_string(value));
    } else if constexpr (Plain<T>) {
        return value;
    } else if constexpr (std::is_same_v<T, Duration>) {
        return value.count();
    } else if constexpr (std::is_same_v<T, Instant>) {
        return value.time_since_epoch().count();
    } else if constexpr (std::is_same_v<T, Bytes>) {
        return value.count;
    } else if constexpr (requires { value.has_value(); }) {
        return value ? written(*value) : json();
    } else if constexpr (requires { typename T::mapped_type; }) {
        json map = json::object();
        for (auto& [key, item] : value) map[key] = written(item);
        return map;
    } else if constexpr (requires { value.begin(); }) {
        json list = json::array();
        for (auto& item : value) list.push_back(written(item));
        return list;
    } else {
        json map = json::object();
        keys(value, [&](const char* key, auto& member) { map[key] = written(member); });
        return map;
    }
}

template <class T>
void read(const json& stored, T& value) {
    if constexpr (std::is_same_v<T, Verdict>) {
        value = parse_verdict(stored.get<std::string>()).value();
    } else if constexpr (Plain<T>) {
        stored.get_to(value);
    } else if constexpr (std::is_same_v<T, Duration>) {
        value = Duration(stored.get<std::int64_t>());
    } else if constexpr (std::is_same_v<T, Instant>) {
        value = Instant(std::chrono::seconds(stored.get<std::int64_t>()));
    } else if constexpr (std::is_same_v<T, Bytes>) {
        stored.get_to(value.count);
    } else if constexpr (requires { value.has_value(); }) {
        if (!stored.is_null()) read(stored, value.emplace());
    } else if constexpr (requires { typename T::mapped_type; }) {
        for (const auto& [key, item] : stored.get_ref<const json::object_t&>()) read(item, value[key]);
    } else if constexpr (requires { value.begin(); }) {
        for (const json& item : stored.get_ref<const json::array_t&>()) read(item, value.emplace_back());
    } else {
        const auto& map = stored.get_ref<const json::object_t&>();
        keys(value, [&](const char* key, auto& member) {
            if (const auto found = map.find(key); found != map.end()) read(found->second, member);
        });
    }
}

}  // namespace

template <class Record>
std::string encode(const Record& record) {
    Record copy = record;
    std::string bytes;
    json::to_cbor(written(copy), bytes);
    return bytes;
}

template <class Record>
Record decode(std::string_view bytes) {
    try {
        Record record;
        read(json::from_cbor(bytes), record);
        return record;
    } catch (const std::exception& error) {
        throw HostError(std::string("a record cannot be read: ") + error.what());
    }
}

#define JUDGE_CODEC(Type)                     \
    template std::string encode(const Type&); \
    template Type decode(std::string_view);

JUDGE_CODEC(std::vector<KeptFile>)
JUDGE_CODEC(std::vector<toolchain::SourceFile>)
JUDGE_CODEC(Outline)
JUDGE_CODEC(Settings)
JUDGE_CODEC(Job)
JUDGE_CODEC(Judged)

}  // namespace judge::server
