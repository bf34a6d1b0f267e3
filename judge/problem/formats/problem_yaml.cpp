#include "judge/problem/formats/problem_yaml.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/checks_yaml.hpp"
#include "judge/problem/formats/input_yaml.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/formats/libraries_yaml.hpp"
#include "judge/problem/formats/options_yaml.hpp"
#include "judge/problem/formats/tests_yaml.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::formats {
namespace {

constexpr int newest_format = 1;

class ProblemReader {
public:
    ProblemReader(const std::string& path, Strings hardened)
        : reader_(path), root_(read_yaml(path, reader_.diagnostics)), hardened_(std::move(hardened)) {
        const std::string stem = os::stem_of(path);
        problem_.id = stem == "problem" ? os::name_of(os::parent_of(os::real_path(path))) : stem;
        problem_.path = path;
        problem_.languages = host_languages();
    }

    ProblemReader(const std::string& path, const ImpliedProblem& implied)
        : reader_(path),
          root_{.kind = Node::Kind::map, .location = {path}},
          hardened_{hardened_folder_of(path)} {
        auto keys = implied.keys;
        keys.emplace_back("format", "1");
        for (const auto& [key, text] : keys)
            root_.items.push_back({.kind = Node::Kind::text,
                                   .text = text,
                                   .key = key,
                                   .location = {path},
                                   .key_location = {path}});
        problem_.id = implied.id;
        problem_.path = path;
        problem_.languages = host_languages();
    }

    Problem read(const TaskTypeReaders& types) {
        std::string keys =
            "format title statement limits compare input reference validator solutions samples tests groups "
            "random generate scoring seed draw input_is_a_guess require forbid checker passes files include "
            "languages "
            "libraries checks";
        for (const TaskTypeReader* type : types) keys.append(" ").append(type->keys());
        if (root_.is_map()) reader_.is_section(&root_, keys);
        reader_.check_format(root_, newest_format);
        problem_.title = reader_.text(root_.find("title")).value_or(problem_.id);
        problem_.seed = reader_.text(root_.find("seed")).value_or("");
        problem_.draw =
            static_cast<int>(reader_.integer(root_.find("draw"), 1, newest_draw).value_or(newest_draw));
        problem_.states_draw = root_.find("draw") != nullptr;
        if (const Node* guess = root_.find("input_is_a_guess"); reader_.flag(guess) == true)
            reader_.diagnostics.push_back(
                {guess->key_location,
                 "the input description was inferred, and an input beyond what the statement allows can fail "
                 "a right program",
                 "check each bound against the statement, and then remove this line", Severity::warning});
        read_statements();
        read_limits();
        if (const Node* input = root_.find("input")) problem_.input = read_input(reader_, *input, nullptr);
        read_source_rules();
        read_language_choices(reader_, root_.find("languages"), problem_);
        read_options(reader_, root_, problem_);
        read_programs();
        read_libraries(reader_, root_.find("libraries"), problem_);
        const TaskTypeReader& type = read_type(types);
        check_options(reader_, root_, problem_);
        read_comparison(type);
        read_groups(reader_, root_, hardened_, type, problem_);
        if (!has_errors(reader_.diagnostics)) type.finish_reading(reader_, root_, problem_);
        read_checks(reader_, root_, problem_);
        if (problem_.groups.empty() && !has_errors(reader_.diagnostics)) {
            reader_.error(root_.location, "this problem has no tests",
                          "add 'tests:' with inputs and outputs, or an 'input:' block and a 'reference:'");
        }
        // After another fault, tests may be missing, and their points with them.
        if (!has_errors(reader_.diagnostics)) {
            for (Diagnostic& found : assign_points(problem_)) reader_.diagnostics.push_back(std::move(found));
        }
        problem_.warnings = reader_.finish();
        return std::move(problem_);
    }

private:
    void read_statements() {
        const Node* node = root_.find("statement");
        if (node != nullptr && node->is_map() && reader_.is_section(node, "en ko")) {
            for (const Node& item : node->items)
                problem_.statements.push_back({item.key, reader_.path(&item).value_or("")});
            return;
        }
        const std::string path =
            reader_.path(node).value_or(os::resolve(reader_.folder(), os::stem_of(problem_.path) + ".md"));
        const std::string korean =
            os::resolve(os::parent_of(path), os::stem_of(path) + ".ko" + os::extension_of(path));
        if (os::exists(path))
            problem_.statements.push_back({os::stem_of(path).ends_with(".ko") ? "ko" : "en", path});
        if (os::exists(korean)) problem_.statements.push_back({"ko", korean});
    }

    void read_limits() {
        const Node* node = root_.find("limits");
        if (!reader_.is_section(node, "time memory output processes max_timeouts")) return;
        ProblemLimits& limits = problem_.limits;
        const Node* time = node->find("time");
        if (time == nullptr || time->text != "auto") {
            limits.time = reader_.duration(time, 1ms).value_or(limits.time);
        } else if (root_.find("reference") != nullptr) {
            problem_.time_rule = automatic_time;
        } else {
            reader_.diagnostics.push_back(
                {time->location, "'time: auto' needs a reference, so the limit is " + to_string(limits.time),
                 "add a 'reference', or state a time", Severity::warning});
        }
        if (const auto count = reader_.integer(node->find("max_timeouts"), 1, 1'000'000))
            limits.max_timeouts = static_cast<int>(*count);
        limits.memory = reader_.bytes(node->find("memory"), 1_MiB).value_or(limits.memory);
        limits.output = reader_.bytes(node->find("output"), Bytes{1});
        limits.processes = static_cast<int>(reader_.integer(node->find("processes"), 1, 1024).value_or(1));
    }

    const TaskTypeReader& read_type(const TaskTypeReaders& types) {
        const Node* first = nullptr;
        for (const TaskTypeReader* type : types) {
            const Node* own = type->find_own_key(root_);
            if (own == nullptr) continue;
            for (const std::string_view key : split_words(type->keys())) {
                if (root_.find(key) != nullptr) problem_.type_fingerprint += root_.find(key)->canonical();
            }
            type->read(reader_, root_, problem_);
            if (!type->applies_to(problem_)) continue;
            if (first != nullptr && !has_errors(reader_.diagnostics))
                reader_.error(own->key_location,
                              "a problem with '" + first->key + "' has no '" + own->key + "'",
                              "keep one of the two");
            first = own;
        }
        return **std::ranges::find_if(types, [&](const auto* type) { return type->applies_to(problem_); });
    }

    void read_comparison(const TaskTypeReader& type) {
        const Node* node = root_.find("compare");
        if (node != nullptr && node->find("checker") != nullptr) node = nullptr;
        const bool is_detailed = node != nullptr && node->is_map() &&
                                 reader_.is_section(node, "mode tolerance ignore_case ignore_prompts");
        std::string text = node == nullptr ? "tokens" : node->text;
        if (is_detailed) {
            const auto tolerance = reader_.text(node->find("tolerance"));
            text = reader_.text(node->find("mode")).value_or("tokens");
            if (tolerance) text = (text == "tokens" ? "float" : text) + ":" + *tolerance;
            if (reader_.flag(node->find("ignore_case")) == true) text += ",ignore-case";
            if (reader_.flag(node->find("ignore_prompts")) == true) text += ",ignore-prompts";
        }
        const auto stated = parse_comparison(text);
        if (!stated)
            reader_.error(node->location, in_quotes(text) + " is not a way to compare",
                          suggest(text, comparison_names()));
        problem_.comparison = type.comparison(problem_, stated);
    }

    /// Each is a list, or a map from languages to lists. An entry that is itself a list gives alternatives.
    void read_source_rules() {
        for (const std::string key : {"require", "forbid"}) {
            const Node* node = root_.find(key);
            if (node == nullptr) continue;
            for (const Node& rules :
                 node->is_map() ? std::span<const Node>(node->items) : std::span(node, 1)) {
                for (const Node& rule : Reader::list(&rules)) {
                    problem_.source_rules.push_back({key == "require", reader_.texts(&rule),
                                                     node->is_map() ? rules.key : "", rule.location});
                    const Strings& phrases = problem_.source_rules.back().phrases;
                    if (phrases.empty() || contains(phrases, ""))
                        reader_.expected(rule, "a word or header", "write it like sort or <algorithm>");
                }
            }
        }
    }

    void read_programs() {
        problem_.reference = read_program(reader_, root_.find("reference"), "source", "source language");
        for (const Node& entry : Reader::list(root_.find("validator"))) {
            if (auto program = read_program(reader_, &entry, "program", "program args language"))
                problem_.validators.push_back({*program});
        }
        for (const Node& entry : Reader::list(root_.find("solutions"))) {
            const auto program = read_program(reader_, &entry, "source", "source expect score language");
            std::vector<Verdict> expected;
            for (const Node& word : Reader::list(entry.find("expect"))) {
                const auto verdict = parse_verdict(word.text);
                if (!verdict || verdict == Verdict::JE)
                    reader_.expected(word, "a verdict", "use AC, WA, TLE, MLE, OLE, RE or CE");
                expected.push_back(verdict.value_or(Verdict::AC));
            }
            const auto score = reader_.points(entry.find("score"));
            if (expected.empty()) expected = score ? verdicts_of_a_run() : std::vector{Verdict::AC};
            if (!program) continue;
            problem_.solutions.push_back({*program, expected});
            if (score) problem_.solutions.back().expectations.push_back({.score = std::pair(*score, *score)});
        }
    }

    Reader reader_;
    Node root_;
    Strings hardened_;
    Problem problem_;
};

}  // namespace

std::string hardened_folder_of(const std::string& path) {
    return os::resolve(os::parent_of(path), os::stem_of(path) + ".hardened");
}

Problem read_implied_problem(const std::string& path, const ImpliedProblem& implied,
                             const TaskTypeReaders& types) {
    return ProblemReader(path, implied).read(types);
}

Problem read_problem_yaml(const std::string& path, const TaskTypeReaders& types,
                          const std::string& more_hardened) {
    Strings hardened{hardened_folder_of(path)};
    if (!more_hardened.empty()) hardened.push_back(more_hardened);
    return ProblemReader(path, std::move(hardened)).read(types);
}

}  // namespace judge::formats
