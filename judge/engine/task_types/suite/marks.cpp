#include "judge/engine/task_types/suite/marks.hpp"

#include <algorithm>

#include <fnmatch.h>

#include "judge/common/base/printable.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/task_types/suite/visible_part.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::task_types {
namespace {

/// With or without the class before it, and with or without the parameters after it.
Strings spellings_of(const std::string& name) {
    Strings spellings;
    const std::size_t parameters = name.ends_with(']') ? name.find('[') : name.size();
    for (std::size_t start = 0; start < parameters;
         start = std::min(name.find_first_of(".:/", start), name.size()) + 1) {
        spellings.push_back(name.substr(start));
        spellings.push_back(name.substr(start, parameters - start));
    }
    return spellings;
}

bool matches_mark(const Mark& mark, const std::string& name) {
    // Brackets stand for themselves, as they do in the names of parameterized tests.
    const std::string pattern = replace_all(replace_all(mark.pattern, "\\", "\\\\"), "[", "\\[");
    return std::ranges::any_of(spellings_of(name), [&](const std::string& one) {
        return fnmatch(pattern.c_str(), one.c_str(), 0) == 0;
    });
}

void apply_marks(Suite& suite) {
    // Where a suite weighs its tests, one with no weight is worth nothing.
    const bool has_weights =
        std::ranges::any_of(suite.listing, [](const SuiteTest& test) { return test.weight.has_value(); });
    Strings names;
    for (SuiteTest& test : suite.listing) {
        names.push_back(test.name);
        if (has_weights && !test.weight) test.weight = 0;
        if (test.weight.value_or(0) < 0)
            throw UserError(suite.location_of(test.file, test.line), "this test's weight is below zero",
                            "use 0 or more");
        const auto mark =
            std::ranges::find_if(suite.marks, [&](const Mark& one) { return matches_mark(one, test.name); });
        if (mark == suite.marks.end()) continue;
        if (mark->points) test.weight = mark->points;
        if (mark->is_visible) test.is_visible = mark->is_visible;
        if (!mark->hint.empty()) test.hint = mark->hint;
    }
    for (const Mark& mark : suite.marks) {
        if (std::ranges::none_of(names, [&](const std::string& name) { return matches_mark(mark, name); }))
            throw UserError(mark.location, in_quotes(mark.pattern) + " matches no test",
                            "the tests have names like " +
                                in_quotes(nearest(mark.pattern, names).value_or(names[0]), 100));
    }
}

}  // namespace

std::vector<Mark> read_marks(formats::Reader& reader, const formats::Node* node) {
    std::vector<Mark> marks;
    for (const formats::Node& entry : formats::Reader::list(node)) {
        if (!reader.is_section(&entry, "tests points hint visible")) continue;
        const Mark mark{"", reader.points(entry.find("points")), reader.flag(entry.find("visible")),
                        reader.text(entry.find("hint")).value_or(""), entry.location};
        for (const std::string& pattern :
             reader.texts(reader.require(entry, "tests", "tests: \"*overdraft*\"")))
            marks.emplace_back(mark).pattern = pattern;
    }
    return marks;
}

void adopt_tests(Suite suite, evaluate::PreparedProblem& prepared) {
    apply_marks(suite);
    std::stable_partition(suite.listing.begin(), suite.listing.end(),
                          [](const SuiteTest& test) { return !test.is_skipped; });
    Problem& problem = prepared.problem;
    problem.groups = {
        {.name = "tests", .scoring = problem.groups.at(0).scoring, .location = problem.groups[0].location}};
    if (suite.listing.back().is_skipped) problem.groups.push_back({.name = "skipped", .points = 0});
    problem.tests.clear();
    prepared.data.clear();
    const Strings sources = sources_of_tests(suite, harness::language_with(problem, suite.framework->syntax));
    const store::Blob identity(digest_of(problem.type_fingerprint).hex());
    for (const SuiteTest& test : suite.listing) {
        prepared.data.push_back(
            {.input = store::Blob(test.id),
             .answer = identity,
             .display = {sources[prepared.data.size()], test.example ? test.example->want : ""}});
        problem.tests.push_back(
            {.name = test.name,
             .group = test.is_skipped ? 1U : 0U,
             .points = test.is_skipped || problem.is_scored_per_test ? std::nullopt : test.weight,
             .hint = test.hint,
             .is_visible = test.is_visible.value_or(false) && !test.is_skipped,
             .location = suite.location_of(test.file, test.line),
             .is_disabled = test.is_skipped});
    }
    if (const Diagnostics faults = assign_points(problem); has_errors(faults)) throw UserError(faults);
    problem.type_settings = std::make_shared<const Suite>(std::move(suite));
}

}  // namespace judge::task_types
