#include "judge/export/portable.hpp"

#include <fmt/chrono.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "judge/os/paths.hpp"

namespace judge::exporting {
namespace {

std::string text_of(const YAML::Node& document) { return YAML::Dump(document) + "\n"; }

/// The shortest text that reads back as the same number.
std::string exactly(double number) { return fmt::format("{}", number); }

YAML::Node rules_of(const Problem& problem) {
    YAML::Node yaml;
    yaml["format"] = 1;
    yaml["title"] = problem.title;
    yaml["limits"]["time"] = exactly(static_cast<double>(problem.limits.time.count()) / 1000) + "ms";
    yaml["limits"]["memory"] = std::to_string(problem.limits.memory.kib()) + "KiB";
    if (problem.limits.output) yaml["limits"]["output"] = std::to_string(problem.limits.output->count) + "B";
    yaml["limits"]["processes"] = problem.limits.processes;
    yaml["compare"] = to_string(problem.comparison);
    if (const auto& function = problem.function) {
        yaml["function"]["name"] = function->name;
        for (std::size_t i = 0; i < function->parameters.size(); ++i)
            yaml["function"]["parameters"]["p" + std::to_string(i + 1)] = to_string(function->parameters[i]);
        yaml["function"]["returns"] = to_string(function->result);
    }
    for (const SourceRule& rule : problem.source_rules) {
        YAML::Node rules = yaml[rule.is_required ? "require" : "forbid"];
        (rule.language.empty() ? rules : rules[rule.language]).push_back(rule.phrases);
    }
    return yaml;
}

void add_problem(Bundle& bundle, const std::string& folder, const evaluate::PreparedProblem& prepared,
                 Tests tests) {
    const Problem& problem = prepared.problem;
    YAML::Node yaml = rules_of(problem);
    for (const Statement& statement :
         tests == Tests::only_visible ? problem.statements : std::vector<Statement>()) {
        const std::string name = problem.id + (statement.language == "en" ? "" : "." + statement.language) +
                                 os::extension_of(statement.path);
        bundle.add_host_file(folder + name, statement.path);
        yaml["statement"][statement.language] = name;
    }
    for (std::size_t index = 0; tests == Tests::all && index < problem.groups.size(); ++index) {
        yaml["groups"][index]["name"] = problem.groups[index].name;
        yaml["groups"][index]["scoring"] =
            problem.groups[index].scoring == Scoring::per_test ? "per-test" : "all-or-nothing";
    }
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
        const TestRecipe& test = problem.tests[index];
        if (tests == Tests::only_visible && !test.is_visible) continue;
        const std::string stem = "tests/" + problem.label_of(test);
        bundle.add(folder + stem + ".in", prepared.data[index].input);
        bundle.add(folder + stem + ".ans", prepared.data[index].answer);
        YAML::Node entry;
        entry["name"] = tests == Tests::all || problem.groups[test.group].is_samples
                            ? test.name
                            : problem.groups[test.group].name + "-" + test.name;
        entry["input_file"] = stem + ".in";
        entry["output_file"] = stem + ".ans";
        if (!test.hint.empty()) entry["hint"] = test.hint;
        if (tests == Tests::all) {
            entry["points"] = exactly(*test.points);
            entry["visible"] = test.is_visible;
        }
        (tests == Tests::all ? yaml["groups"][test.group]["tests"] : yaml["samples"]).push_back(entry);
    }
    bundle.add_text(folder + "problem.yaml", text_of(yaml));
}

std::string in_utc(const classroom::Moment& moment) {
    return fmt::format(
        "{:%Y-%m-%d %H:%M}{} UTC", fmt::gmtime(moment.utc.time_since_epoch().count()),
        moment.has_seconds ? fmt::format(":{:02}", moment.utc.time_since_epoch().count() % 60) : "");
}

void add_policy(YAML::Node& yaml, const classroom::Assignment& assignment) {
    const auto about = [&](const auto& rule) {
        YAML::Node entry;
        entry["student"] = rule.student;
        if (rule.task) entry["problem"] = assignment.tasks[*rule.task].problem.id;
        return entry;
    };
    if (assignment.due) {
        yaml["due"] = in_utc(*assignment.due);
        yaml["late"]["per_day"] = exactly(assignment.late.per_day * 100) + "%";
        yaml["late"]["cap"] = exactly(assignment.late.cap * 100) + "%";
    }
    for (const classroom::Extension& extension : assignment.extensions) {
        YAML::Node entry = about(extension);
        entry["until"] = in_utc(extension.until);
        yaml["extensions"].push_back(entry);
    }
    for (const classroom::Adjustment& adjustment : assignment.adjustments) {
        YAML::Node entry = about(adjustment);
        entry[adjustment.sets ? "set" : "add"] = exactly(adjustment.amount);
        entry["reason"] = adjustment.reason;
        yaml["adjustments"].push_back(entry);
    }
}

}  // namespace

void add_portable_assignment(Bundle& bundle, const std::string& folder,
                             const classroom::Assignment& assignment,
                             const std::vector<evaluate::PreparedProblem>& problems, Tests tests) {
    YAML::Node yaml;
    yaml["format"] = 1;
    yaml["title"] = assignment.title;
    yaml["feedback"]["language"] = assignment.feedback.language;
    yaml["feedback"]["release_tests"] = assignment.feedback.releases_tests;
    yaml["feedback"]["smallest_input"] = false;
    if (tests == Tests::all) add_policy(yaml, assignment);
    for (std::size_t index = 0; index < problems.size(); ++index) {
        const classroom::Task& task = assignment.tasks[index];
        if (tests == Tests::only_visible &&
            std::ranges::none_of(task.problem.tests, &TestRecipe::is_visible)) {
            throw Mistake({task.problem.path}, "this problem has no test that students may see",
                          "add 'samples', so that they have something to run");
        }
        add_problem(bundle, folder + task.problem.id + "/", problems[index], tests);
        YAML::Node entry;
        entry["problem"] = task.problem.id + "/problem.yaml";
        entry["points"] = exactly(task.points);
        if (!task.files.empty()) entry["files"] = task.files;
        if (!task.languages.empty()) entry["languages"] = task.languages;
        yaml["problems"].push_back(entry);
    }
    if (tests == Tests::all) bundle.add_text(folder + "assignment.yaml", text_of(yaml));
}

}  // namespace judge::exporting
