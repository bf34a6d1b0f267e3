#include "judge/apps/server/db/codec.hpp"

#include <nlohmann/json.hpp>

#include "judge/apps/server/db/job.hpp"
#include "judge/apps/server/db/settings.hpp"
#include "judge/common/base/bundled.hpp"

namespace judge::server {

using nlohmann::json;

namespace {

/// A message's English, which is all that schema 1 stored.
struct English {
    UserMessage& message;
};

/// Finds the id again where the text is one of the judge's own lines, so that it can still be read in Korean.
UserMessage from_english(const std::string& text) {
    if (const std::size_t end = text.find('\n'); end != text.npos) {
        // The judge's lines come before the compiler's.
        const UserMessage first = from_english(text.substr(0, end));
        return first.id.empty() ? text : UserMessage("{1}\n{2}", {first, from_english(text.substr(end + 1))});
    }
    if (text.empty() || text.size() > 400) return text;
    for (const auto& [id, korean] : korean_catalogue()) {
        if (const auto message = id.find('{') == 0 || id.empty() ? std::nullopt : parse_message(id, text))
            return *message;
    }
    const auto advised = parse_message("{1}; {2}", text);
    if (!advised || from_english(advised->arguments[0].text).id.empty()) return text;
    return tr("{1}; {2}", from_english(advised->arguments[0].text), from_english(advised->arguments[1].text));
}

/// Both are written. `visit` returns whether it read something.
void message_keys(const char* english_key, const char* typed_key, UserMessage& message, const auto& visit) {
    English english{message};
    if (!visit(typed_key, message)) visit(english_key, english);
}

// Each `keys` function lists the stored keys of one structure, for both directions.

void keys(UserMessage& record, const auto& visit) {
    visit("text", record.text);
    visit("id", record.id);
    visit("arguments", record.arguments);
}

void keys(StoredFile& record, const auto& visit) {
    visit("name", record.name);
    visit("digest", record.digest);
}

void keys(SourceFile& record, const auto& visit) {
    visit("name", record.name);
    visit("bytes", record.bytes);
}

void keys(DateTime& record, const auto& visit) {
    visit("utc", record.utc);
    visit("has_zone", record.has_zone);
    visit("has_seconds", record.has_seconds);
    visit("text", record.text);
}

void keys(classroom::LatePolicy& record, const auto& visit) {
    visit("per_day", record.per_day);
    visit("cap", record.cap);
}

void keys(classroom::Extension& record, const auto& visit) {
    visit("student", record.student);
    visit("until", record.until);
    visit("task", record.task);
}

void keys(classroom::Adjustment& record, const auto& visit) {
    visit("student", record.student);
    visit("task", record.task);
    visit("sets", record.sets);
    visit("amount", record.amount);
    visit("reason", record.reason);
}

void keys(TestDetails::Section& record, const auto& visit) {
    visit("heading", record.heading);
    visit("text", record.text);
}

void keys(TestDetails& record, const auto& visit) {
    visit("sections", record.sections);
    visit("ignores_output", record.ignores_output);
}

void keys(Finding& record, const auto& visit) {
    visit("file", record.file);
    visit("line", record.line);
    visit("message", record.message);
}

void keys(classroom::TestText& record, const auto& visit) {
    visit("input", record.input);
    visit("answer", record.answer);
    visit("details", record.details);
}

void keys(report::ProblemSummary& record, const auto& visit) {
    visit("title", record.title);
    visit("has_referee", record.has_output_validator);
    visit("has_open_scores", record.has_open_scores);
    visit("tests_are_code", record.tests_are_code);
}

void keys(LanguageChoice& record, const auto& visit) {
    visit("name", record.name);
    visit("title", record.title);
    visit("extensions", record.extensions);
    visit("companions", record.companions);
    visit("time_limit", record.time_limit);
    visit("memory_limit", record.memory_limit);
    visit("declaration", record.declaration);
}

void keys(StatementText& record, const auto& visit) {
    visit("language", record.language);
    visit("format", record.format);
    visit("text", record.text);
}

void keys(TestSetVersion& record, const auto& visit) {
    visit("draw", record.draw);
    visit("time_limit", record.time_limit);
    visit("inputs_digest", record.inputs_digest);
}

void keys(TaskManifest& record, const auto& visit) {
    visit("id", record.id);
    visit("face", record.summary);
    visit("points", record.points);
    visit("languages", record.languages);
    visit("statements", record.statements);
    visit("attachments", record.attachments);
    visit("first_download", record.first_download);
    visit("starter_files", record.starter_files);
    visit("samples", record.samples);
    visit("input_file", record.input_file);
    visit("output_file", record.output_file);
    visit("required_files", record.required_files);
    visit("is_output_only", record.is_output_only);
    visit("runs_alone", record.runs_own_input);
    visit("recipe", record.test_set);
}

void keys(Manifest& record, const auto& visit) {
    visit("title", record.title);
    visit("tasks", record.tasks);
    visit("due", record.due);
    visit("time_zone", record.time_zone);
    visit("late", record.late);
    visit("extensions", record.extensions);
    visit("adjustments", record.adjustments);
    visit("searches_smallest", record.searches_smallest);
    visit("stated_keys", record.stated_keys);
}

void keys(Window& record, const auto& visit) {
    visit("opens", record.opens);
    visit("due", record.due);
    visit("closes", record.closes);
}

void keys(ExamRules& record, const auto& visit) {
    visit("has_one_device", record.has_one_device);
    visit("addresses", record.addresses);
    visit("hides_earlier_work", record.hides_earlier_work);
    visit("withholds_results", record.withholds_results);
}

void keys(Settings& record, const auto& visit) {
    visit("is_published", record.is_published);
    visit("time_zone", record.time_zone);
    visit("window", record.window);
    visit("sections", record.sections);
    visit("late", record.late);
    visit("attempts", record.attempts);
    visit("counts_last", record.counts_last);
    visit("shows_smallest", record.shows_smallest);
    visit("releases_tests", record.releases_tests);
    visit("exam", record.exam);
    visit("releases_marks", record.releases_marks);
    visit("hides_names", record.hides_names);
    visit("appeals_until", record.appeals_until);
    visit("team_size", record.team_size);
    visit("takes_late_days", record.takes_late_days);
    visit("category", record.category);
    visit("weight", record.weight);
}

void keys(Difference& record, const auto& visit) {
    visit("line", record.line);
    visit("expected", record.expected);
    visit("expected_column", record.expected_column);
    visit("found", record.found);
    visit("found_column", record.found_column);
}

void keys(Transcript& record, const auto& visit) {
    visit("input", record.input);
    visit("expected", record.expected);
    visit("found", record.found);
    visit("errors", record.errors);
    visit("difference", record.difference);
    visit("dialogue", record.dialogue);
    visit("printed", record.printed);
    visit("details", record.details);
}

void keys(Outcome& record, const auto& visit) {
    visit("verdict", record.verdict);
    visit("time", record.time);
    visit("wall", record.wall);
    visit("memory", record.memory);
    visit("message", record.message);
    message_keys("discreet_message", "public_message", record.public_message, visit);
    visit("transcript", record.transcript);
    visit("share", record.share);
    visit("points", record.points);
    visit("blames_referee", record.is_validator_error);
    visit("is_questionable", record.needs_review);
}

void keys(TestResult& record, const auto& visit) {
    keys(static_cast<Outcome&>(record), visit);
    visit("name", record.name);
    visit("group", record.group);
    visit("hint", record.hint);
    visit("is_visible", record.is_visible);
    visit("is_skipped", record.is_skipped);
    visit("is_check", record.is_check);
    visit("findings", record.findings);
    visit("score", record.score);
    visit("max_score", record.max_score);
}

void keys(GroupResult& record, const auto& visit) {
    visit("name", record.name);
    visit("score", record.score);
    visit("max_score", record.max_score);
    visit("passed", record.passed);
    visit("tests", record.tests);
}

void keys(Provenance& record, const auto& visit) {
    visit("judge_version", record.judge_version);
    visit("isolation", record.isolation);
    visit("accounting", record.accounting);
    visit("language", record.language);
    visit("compiler", record.compiler);
    visit("compile_command", record.compile_command);
    visit("run_command", record.run_command);
    visit("source_digest", record.source_digest);
    visit("tests_digest", record.tests_digest);
    visit("comparison", record.comparison);
    visit("draw", record.draw);
    visit("time_limit", record.time_limit);
    visit("memory_limit", record.memory_limit);
}

void keys(Result& record, const auto& visit) {
    visit("verdict", record.verdict);
    visit("score", record.score);
    visit("max_score", record.max_score);
    message_keys("message", "typed_message", record.message, visit);
    visit("groups", record.groups);
    visit("tests", record.tests);
    visit("provenance", record.provenance);
    message_keys("warnings", "typed_warnings", record.warnings, visit);
}

void keys(authoring::Counterexample& record, const auto& visit) {
    visit("input", record.input);
    visit("expected", record.expected);
    visit("outcome", record.outcome);
}

void keys(authoring::StressResult& record, const auto& visit) {
    visit("found", record.found);
    visit("tried", record.tried);
    visit("obstacle", record.obstacle);
    visit("warning", record.warning);
}

void keys(JobResult& record, const auto& visit) {
    visit("result", record.result);
    visit("texts", record.texts);
    visit("smallest", record.smallest);
}

void keys(Job& record, const auto& visit) {
    visit("id", record.id);
    visit("kind", record.kind);
    visit("judge_version", record.judge_version);
    visit("assignment", record.assignment);
    visit("task", record.task);
    visit("recipe", record.test_set);
    visit("student", record.student);
    visit("language", record.language);
    visit("files", record.files);
    visit("input", record.input);
    visit("earlier", record.earlier);
}

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, std::string>;

template <class T>
json written(T& value) {
    if constexpr (std::is_same_v<T, Verdict>) {
        return std::string(to_string(value));
    } else if constexpr (std::is_same_v<T, English>) {
        return value.message.english();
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
        keys(value, [&](const char* key, auto& member) {
            map[key] = written(member);
            return false;
        });
        return map;
    }
}

template <class T>
void read(const json& stored, T& value) {
    if constexpr (std::is_same_v<T, Verdict>) {
        value = parse_verdict(stored.get<std::string>()).value();
    } else if constexpr (std::is_same_v<T, English>) {
        value.message = from_english(stored.get<std::string>());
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
            const auto found = map.find(key);
            if (found != map.end()) read(found->second, member);
            return found != map.end();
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

JUDGE_CODEC(std::vector<StoredFile>)
JUDGE_CODEC(std::vector<SourceFile>)
JUDGE_CODEC(Manifest)
JUDGE_CODEC(Settings)
JUDGE_CODEC(Job)
JUDGE_CODEC(JobResult)

}  // namespace judge::server
