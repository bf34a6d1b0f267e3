#include "judge/formats/problem_yaml.hpp"

#include <algorithm>

#include "judge/base/printable.hpp"
#include "judge/formats/function_yaml.hpp"
#include "judge/formats/input_yaml.hpp"
#include "judge/formats/tests_yaml.hpp"
#include "judge/model/scoring.hpp"
#include "judge/os/paths.hpp"

namespace judge::formats {
namespace {

constexpr int newest_format = 1;
constexpr std::int64_t default_random_tests = 30;

class ProblemReader {
public:
    ProblemReader(const std::string& path, Strings hardened)
        : reader_(path), root_(read_yaml(path, reader_.faults)), hardened_(std::move(hardened)) {
        const std::string stem = os::stem_of(path);
        problem_.id = stem == "problem" ? os::name_of(os::parent_of(os::real_path(path))) : stem;
        problem_.path = path;
    }

    Problem read() {
        if (root_.is_map()) {
            reader_.is_section(
                &root_,
                "format title statement limits compare input function reference validator solutions "
                "samples tests groups random generate scoring seed draw require forbid");
        }
        reader_.check_format(root_, newest_format);
        problem_.title = reader_.text(root_.find("title")).value_or(problem_.id);
        problem_.seed = reader_.text(root_.find("seed")).value_or("");
        problem_.draw =
            static_cast<int>(reader_.integer(root_.find("draw"), 1, newest_draw).value_or(newest_draw));
        problem_.states_draw = root_.find("draw") != nullptr;
        read_statements();
        read_limits();
        read_input_and_function();
        read_comparison();
        read_source_rules();
        read_programs();
        read_groups();
        if (problem_.tests.empty() && !has_errors(reader_.faults)) {
            reader_.fault(root_.location, "this problem has no tests",
                          "add 'tests:' with inputs and outputs, or an 'input:' block and a 'reference:'");
        }
        // After another fault, tests may be missing, and their points with them.
        if (!has_errors(reader_.faults)) {
            for (Diagnostic& found : assign_points(problem_)) reader_.faults.push_back(std::move(found));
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
        if (!reader_.is_section(node, "time memory output processes")) return;
        ProblemLimits& limits = problem_.limits;
        limits.time = reader_.duration(node->find("time"), 1ms).value_or(limits.time);
        limits.memory = reader_.bytes(node->find("memory"), 1_MiB).value_or(limits.memory);
        limits.output = reader_.bytes(node->find("output"), Bytes{1});
        limits.processes = static_cast<int>(reader_.integer(node->find("processes"), 1, 1024).value_or(1));
    }

    std::shared_ptr<const InputSyntax> syntax_where(const Node* where) {
        if (const Node* function = root_.find("function")) {
            FunctionBlock block = read_function(reader_, *function, where);
            problem_.function = block.signature;
            return block.input;
        }
        if (const Node* input = root_.find("input")) return read_input(reader_, *input, where);
        if (where != nullptr)
            reader_.fault(where->key_location, "'where' narrows the input's description, and there is none",
                          "add an 'input:' block");
        return nullptr;
    }

    void read_input_and_function() {
        if (root_.find("function") != nullptr && root_.find("input") != nullptr) {
            reader_.fault(root_.find("input")->key_location, "a function problem has no 'input'",
                          "its parameters describe its tests; keep one of the two");
        }
        problem_.input = syntax_where(nullptr);
    }

    void read_comparison() {
        const Node* node = root_.find("compare");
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
            reader_.fault(node->location, in_quotes(text) + " is not a way to compare",
                          suggest(text, comparison_names()));
        problem_.comparison = comparison_for(problem_, stated);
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
                        reader_.wrong(rule, "a word or header", "write it like sort or <algorithm>");
                }
            }
        }
    }

    void read_programs() {
        problem_.reference = read_program(reader_, root_.find("reference"), "source", "source language");
        for (const Node& entry : Reader::list(root_.find("validator"))) {
            if (auto program = read_program(reader_, &entry, "program", "program args language"))
                problem_.validators.push_back(*program);
        }
        for (const Node& entry : Reader::list(root_.find("solutions"))) {
            const auto program = read_program(reader_, &entry, "source", "source expect language");
            std::vector<Verdict> expected;
            for (const Node& word : Reader::list(entry.find("expect"))) {
                const auto verdict = parse_verdict(word.text);
                if (!verdict || verdict == Verdict::JE)
                    reader_.wrong(word, "a verdict", "use AC, WA, TLE, MLE, OLE, RE or CE");
                expected.push_back(verdict.value_or(Verdict::AC));
            }
            if (expected.empty()) expected.push_back(Verdict::AC);
            if (program) problem_.solutions.push_back({*program, expected});
        }
    }

    TestsReader start_group(const std::string& name, const Node& node, Group group = {}) {
        group.name = name;
        group.location = node.location;
        if (!group.input) group.input = problem_.input;
        if (std::ranges::find(problem_.groups, name, &Group::name) != problem_.groups.end()) {
            reader_.fault(node.location, "there is already a group named " + in_quotes(name),
                          "choose another name");
        }
        // A reference that is misspelt or missing has been reported, and once is enough.
        const bool has_reference = std::ranges::any_of(
            root_.items, [](const Node& item) { return nearest(item.key, {"reference"}).has_value(); });
        return {reader_, problem_, std::move(group), has_reference};
    }

    Scoring scoring_of(const Node& node, Scoring fallback) {
        const auto chosen = reader_.choice(node.find("scoring"), "per-test all-or-nothing");
        return chosen ? static_cast<Scoring>(*chosen) : fallback;
    }

    void add_made_tests(TestsReader& tests, const Node& node, bool draws_by_default) {
        const Node* random = node.find("random");
        const std::int64_t fallback =
            draws_by_default && random == nullptr && node.find("generate") == nullptr ? default_random_tests
                                                                                      : 0;
        tests.add_drawn(reader_.integer(random, 0, 10'000).value_or(fallback),
                        random != nullptr ? random->location : node.location);
        tests.add_generated(node.find("generate"));
    }

    /// Adds the hardened tests of the group just read; or drops it if it has no tests, and says that it did.
    bool finish_group() {
        const bool is_empty =
            problem_.tests.empty() || problem_.tests.back().group + 1 != problem_.groups.size();
        if (is_empty) problem_.groups.pop_back();
        for (const std::string& folder : is_empty ? Strings() : hardened_) {
            for (const std::string& file : os::expand(folder + "/" + problem_.groups.back().name, "*.in")) {
                problem_.tests.push_back({.name = os::stem_of(file),
                                          .group = problem_.groups.size() - 1,
                                          .input = TextFile{file},
                                          .location = {file}});
            }
        }
        return is_empty;
    }

    void read_groups() {
        const Scoring scoring = scoring_of(root_, Scoring::per_test);
        for (const std::string key : {"samples", "tests"}) {
            const Node* node = root_.find(key);
            if (node == nullptr) continue;
            start_group(key, *node, {.scoring = scoring, .is_samples = key == "samples"}).add_written(node);
            finish_group();
        }
        const Node* groups = root_.find("groups");
        const bool stands_on_written_tests = !problem_.tests.empty() && root_.find("reference") == nullptr;
        TestsReader hidden = start_group("hidden", root_, {.scoring = scoring});
        add_made_tests(hidden, root_, groups == nullptr && problem_.input && !stands_on_written_tests);
        finish_group();
        for (const Node& node : Reader::list(groups)) read_group(node, scoring);
        for (const std::string& folder : os::expand(hardened_[0], "*/")) {
            const bool is_used = std::ranges::find(problem_.groups, os::name_of(folder), &Group::name) !=
                                 problem_.groups.end();
            if (!is_used || !problem_.reference) {
                reader_.fault({folder}, "these hardened tests need a reference, and a group of this name",
                              "rename the folder after their group, or remove it");
            }
        }
    }

    void read_group(const Node& node, Scoring scoring) {
        if (!reader_.is_section(&node, "name points scoring where tests random generate")) return;
        const std::size_t faults_before = reader_.faults.size();
        const auto name = reader_.text(reader_.require(node, "name", "name: small"));
        if (name) check_name(reader_, node.find("name")->location, *name);
        const Node* where = node.find("where");
        TestsReader tests = start_group(name.value_or("line " + std::to_string(node.location.line)), node,
                                        {.points = reader_.points(node.find("points")),
                                         .scoring = scoring_of(node, scoring),
                                         .input = where != nullptr ? syntax_where(where) : nullptr});
        tests.add_written(node.find("tests"));
        add_made_tests(tests, node, problem_.input && node.find("tests") == nullptr);
        if (finish_group() && reader_.faults.size() == faults_before) {
            reader_.fault(node.location, "this group has no tests",
                          "give it 'tests', 'random' or 'generate'");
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

Problem read_problem_yaml(const std::string& path, const std::string& more_hardened) {
    Strings hardened{hardened_folder_of(path)};
    if (!more_hardened.empty()) hardened.push_back(more_hardened);
    return ProblemReader(path, std::move(hardened)).read();
}

}  // namespace judge::formats
