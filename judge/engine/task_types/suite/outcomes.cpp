#include "judge/engine/task_types/suite/outcomes.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/decide.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/harness/records.hpp"

namespace judge::task_types {
namespace {

bool matches_with_ellipsis(const std::string& want, std::string_view found) {
    std::vector<std::string_view> pieces;
    std::string_view rest = want;
    for (std::size_t at = 0; (at = rest.find("...")) != rest.npos; rest.remove_prefix(at + 3))
        pieces.push_back(rest.substr(0, at));
    if (pieces.empty() || !found.starts_with(pieces[0])) return false;
    for (const std::string_view piece : pieces) {
        const std::size_t at = found.find(piece);
        if (at == found.npos) return false;
        found.remove_prefix(at + piece.size());
    }
    return found.ends_with(rest);
}

bool is_wanted_output(std::string want, std::string found, const Strings& flags) {
    if (!found.empty() && !found.ends_with('\n')) found += '\n';
    if (want == found || (want == "1\n" && found == "True\n") || (want == "0\n" && found == "False\n"))
        return true;
    for (std::string* text : {&want, &found}) {
        std::string plain;
        for (const std::string_view line : split(*text, '\n'))
            plain.append(trim_end(line) == (text == &want ? "<BLANKLINE>" : "") ? "" : line) += '\n';
        const std::vector<std::string_view> words = split_words(plain);
        *text = contains(flags, "NORMALIZE_WHITESPACE") ? join({words.begin(), words.end()}, " ") : plain;
    }
    return want == found || (contains(flags, "ELLIPSIS") && matches_with_ellipsis(want, found));
}

/// The module that a class is in depends on the name of the student's file.
std::string without_module(const std::string& exception) {
    return exception.substr(exception.rfind('.', exception.find_first_of(":\n")) + 1);
}

std::size_t count_for(const Suite& suite) {
    return suite.listing.size() + (std::ranges::any_of(suite.listing, &SuiteTest::is_family) ? 100 : 0);
}

Strings skipped_in(const Suite& suite) {
    Strings ids;
    for (const SuiteTest& test : suite.listing) {
        if (test.is_skipped) ids.push_back(test.id);
    }
    return ids;
}

}  // namespace

bool is_instance_of(const std::string& id, const SuiteTest& test) {
    return id == test.id || id.starts_with(test.id + "\t") ||
           (test.is_family && id.starts_with(test.id + " - "));
}

bool meets_example(const Example& example, const std::string& found, bool has_raised) {
    if (has_raised == example.exception.empty()) return false;
    if (!has_raised) return is_wanted_output(example.want, found, example.flags);
    const auto wanted_of = [&](const std::string& exception) {
        const std::string plain = without_module(exception);
        return contains(example.flags, "IGNORE_EXCEPTION_DETAIL")
                   ? plain.substr(0, plain.find_first_of(":\n")) + "\n"
                   : plain;
    };
    return is_wanted_output(wanted_of(example.exception), wanted_of(found + "\n"), example.flags);
}

SuiteOutcomes::SuiteOutcomes(const Suite& suite, const Language& language, SuiteProgram program,
                             const sandbox::Limits& limits)
    : SuiteOutcomes(suite, language,
                    SuiteRun(std::move(program), limits, count_for(suite), skipped_in(suite))) {}

SuiteOutcomes::SuiteOutcomes(const Suite& suite, const Language& language, SuiteRun run)
    : suite_(suite), run_(std::move(run)), used_(names_used_by(suite, language)) {}

Outcome SuiteOutcomes::outcome_from(const Observation& seen, const SuiteTest& test) const {
    const Strings& own = run_.program().own_names;
    const bool is_example = test.example && (seen.status == "printed" || seen.status == "raised");
    Outcome outcome = seen.outcome;
    if (seen.status == "pass" ||
        (is_example && meets_example(*test.example, seen.words, seen.status == "raised"))) {
        outcome.verdict = Verdict::AC;
    } else if (seen.status == "unfair") {
        outcome = evaluate::failure(Verdict::WA,
                                    tr("it compares an object that equals everything, which passes no test"));
    } else if (seen.status == "skip") {
        outcome =
            evaluate::failure(Verdict::WA, tr("it was skipped with this submission, so it earns nothing"));
    } else if (seen.status == "printed") {
        outcome = evaluate::failure(Verdict::WA, tr("the example gave another result"));
        outcome.message = "expected " + in_quotes(trim_end(test.example ? test.example->want : "")) +
                          ", found " + in_quotes(trim_end(seen.words));
    } else if (seen.status != "stopped") {
        const bool is_wrong = seen.status == "fail" || (is_example && !test.example->exception.empty());
        outcome = harness::failure_for_error(seen.status == "left_out" ? Verdict::CE
                                             : is_wrong                ? Verdict::WA
                                                                       : Verdict::RE,
                                             seen.words, used_, own);
    }
    std::tie(outcome.time, outcome.wall, outcome.memory) =
        std::tie(seen.outcome.time, seen.outcome.wall, seen.outcome.memory);
    // With partial_credit, the score that was set stands even if the test then fails.
    if (seen.share && contains(split_words("pass fail error"), seen.status)) {
        outcome.verdict = *seen.share > 0                  ? Verdict::AC
                          : outcome.verdict == Verdict::AC ? Verdict::WA
                                                           : outcome.verdict;
        if (*seen.share > 0 && *seen.share < 1) outcome.share = seen.share;
        if (*seen.share > 1)
            outcome.message = "the suite gave it more than its weight, and it gets its weight";
    }
    if (outcome.verdict == Verdict::AC && !outcome.share) return outcome;
    const std::string trace = harness::own_frames(seen.trace, own);
    const bool is_check = seen.status == "fail" || seen.status == "printed";
    const std::string words = is_check || seen.words.empty() ? "" : seen.words + "\n";
    std::string notes;
    if (const auto loading = run_.notes.find("note"); loading != run_.notes.end()) {
        for (const std::string& note : std::set(loading->second.begin(), loading->second.end()))
            notes += note + "\n";
    }
    outcome.transcript = Transcript{
        .expected = test.example ? test.example->want : "",
        .found = is_check ? std::string(clip(seen.words, evaluate::transcript_size.count)) : "",
        .errors = evaluate::last_part(
            suite_.framework->syntax == harness::Syntax::python ? notes + trace + words : words + trace),
        .printed = seen.printed};
    return outcome;
}

Outcome SuiteOutcomes::outcome_of(const SuiteTest& test) {
    while ((test.is_family || (run_.find(test.id) == nullptr && run_.group_failure(test.id) == nullptr)) &&
           run_.advance()) {
    }
    const harness::PartialBuild& built = run_.program().built;
    if (run_.notes.contains("invalid") && built.removals.empty() && !suite_.is_confirmed)
        throw UserError(suite_.location_of(test.file, 0),
                        std::string(suite_.framework->title) +
                            " cannot run this suite: " + excerpt(run_.notes.at("invalid")[0], 6),
                        "fix it");
    const Observation* seen = run_.find(test.id);
    for (const Observation& instance : test.is_family ? std::span(run_.tests) : std::span<Observation>()) {
        if (is_instance_of(instance.id, test) &&
            (seen == nullptr || seen->status == "pass" ||
             (seen->status == "skip" && instance.status == "pass")) &&
            (seen == nullptr || instance.status != "skip"))
            seen = &instance;
    }
    const Observation* group = run_.group_failure(test.id);
    if (group != nullptr &&
        (seen == nullptr || seen->status == "skip" || (test.is_family && seen->status == "pass")))
        seen = group;
    if (seen != nullptr) return outcome_from(*seen, test);

    const auto holds_it = [&](const harness::Removal& removal) {
        return removal.file == test.file && removal.first_line <= test.line && test.line <= removal.last_line;
    };
    auto removal = std::ranges::find_if(built.removals, holds_it);
    if (removal == built.removals.end()) removal = built.removals.begin();
    if (removal != built.removals.end()) return outcome_from({test.id, "left_out", removal->cause}, test);
    if (suite_.is_confirmed) return outcome_from({test.id, "skip"}, test);
    throw UserError(suite_.location_of(test.file, test.line),
                    std::string(suite_.framework->title) + " did not run the test " +
                        in_quotes(test.name, 100) + ", and the judge cannot tell why",
                    "see that it is neither private nor static, or add a 'reference' to list the tests by");
}

}  // namespace judge::task_types
