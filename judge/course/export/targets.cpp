#include "judge/course/export/targets.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/course/export/classroom50.hpp"
#include "judge/course/export/runtime.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::exporting {
namespace {

std::string script(const std::string& name) {
    return std::string(bundled_text("course/export/scripts/" + name));
}

std::string packages_for(const std::vector<evaluate::PreparedProblem>& problems) {
    std::set<std::string> packages{"tzdata"};
    for (const evaluate::PreparedProblem& prepared : problems) {
        const Problem& problem = prepared.problem;
        for (const Language& language : *problem.languages) {
            if (problem.allowed_languages.empty() ? language.is_common : problem.allows(language))
                packages.insert(language.tool.package);
            if (language.name == "python" && problem.allows(language) && language.tool.names[0] == "pypy3")
                packages.insert("pypy3");
        }
        const evaluate::JudgePrograms& programs = prepared.programs;
        auto tools = programs.checkers;
        tools.insert(tools.end(), {programs.interactor, programs.grader});
        for (const auto& tool : tools) {
            if (tool) packages.insert(tool->language().tool.package);
            if (tool && tool->language().name == "script") packages.insert({"g++", "python3"});
        }
    }
    packages.erase("");
    return join({packages.begin(), packages.end()}, "\n") + "\n";
}

void warn_of_secret_samples(const std::vector<evaluate::PreparedProblem>& problems, Diagnostics& warnings) {
    for (const evaluate::PreparedProblem& prepared : problems) {
        const auto is_secret = [](const TestSpec& test) { return test.is_visible && test.display.is_secret; };
        if (std::ranges::any_of(prepared.problem.tests, is_secret))
            warnings.push_back(
                {{prepared.problem.path},
                 "students cannot run a sample whose files are for the checker or interactor alone",
                 "the pack holds what the statement shows of it, and the attachments",
                 Severity::warning});
    }
}

/// The service has no roster, and nobody would hear of a rule that it matches to no student.
void warn_of_unknown_students(const std::string& target, const classroom::Assignment& assignment,
                              Diagnostics& warnings) {
    static const Regex user_name(R"(\A(?!\d+\z)[\w-]{1,39}\z)");
    const bool is_github = target == "classroom50";
    const auto check = [&](const auto& rule) {
        const bool is_known = is_github ? user_name.find(rule.student).has_value()
                                        : is_ascii(rule.student) && !contains(rule.student, " ");
        if (!is_known)
            warnings.push_back(
                {rule.location,
                 "this has no effect unless " + in_quotes(rule.student) + " is " +
                     (is_github ? "a GitHub user name" : "a student id or e-mail address on Gradescope"),
                 "name the student as the service does", Severity::warning});
    };
    std::ranges::for_each(assignment.extensions, check);
    std::ranges::for_each(assignment.adjustments, check);
}

void warn_of_whole_scores(const classroom::Assignment& assignment, Diagnostics& warnings) {
    const double max = assignment.max_score();
    if (max < 10 || std::abs(max - std::round(max)) > 1e-6)
        warnings.push_back({{assignment.path},
                            "Classroom 50 takes whole numbers, so scores out of " + format_score(max) +
                                " points will be rounded coarsely",
                            "give the problems points that add up to 100",
                            Severity::warning});
    for (const classroom::Adjustment& adjustment : assignment.adjustments) {
        if (adjustment.sets ? !adjustment.task && adjustment.amount > max : adjustment.amount > 0)
            warnings.push_back({adjustment.location, "Classroom 50 records no total above full marks",
                                "add any more in your own gradebook", Severity::warning});
    }
}

}  // namespace

Strings target_names() { return {"gradescope", "classroom50", "student", "icpc"}; }

Bundle bundle_for(const std::string& target, exec::Executor& executor,
                  const classroom::Assignment& assignment,
                  const std::vector<evaluate::PreparedProblem>& problems, Diagnostics& warnings) {
    Bundle bundle;
    if (target == "student") {
        add_portable_assignment(bundle, "", assignment, problems, Tests::only_visible);
        bundle.add_text("README.md", script("student-readme.md"));
        warn_of_secret_samples(problems, warnings);
        return bundle;
    }
    add_portable_assignment(bundle, "assignment/", assignment, problems, Tests::all);
    warn_of_unknown_students(target, assignment, warnings);
    Bundle runtime;
    add_runtime(runtime);
    if (const std::string own = formats::teachers_language_file(); !own.empty())
        runtime.add_host_file("runtime/judge-config/judge/languages.yaml", own);
    if (target == "classroom50") {
        warn_of_whole_scores(assignment, warnings);
        return classroom50_bundle(executor, runtime, bundle, assignment.path);
    }
    bundle.add_all(runtime);
    bundle.add_text("setup.sh", script("setup.sh"), true);
    bundle.add_text("run_autograder", script("run_autograder.sh"), true);
    bundle.add_text("packages.txt", packages_for(problems));
    return bundle;
}

}  // namespace judge::exporting
