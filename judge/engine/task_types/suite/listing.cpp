#include "judge/engine/task_types/suite/listing.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/task_types/suite/outcomes.hpp"
#include "judge/engine/task_types/suite/unity.hpp"

namespace judge::task_types {
namespace {

/// Only a bound on the time of a run that has no list yet.
constexpr std::size_t most_tests = 500;

class Lister {
public:
    Lister(Suite& suite, const evaluate::PreparedProblem& prepared, const evaluate::Authoring& authoring)
        : suite_(suite),
          problem_(prepared.problem),
          authoring_(authoring),
          language_(harness::language_with(problem_, suite.framework->syntax)),
          limits_(evaluate::generous_limits_for(authoring.limits, language_)),
          included_(harness::included_files(prepared, language_)) {
        limits_.output = 64_MiB;
    }

    void run() {
        if (suite_.listing.empty()) {
            settle_dependencies();
            language_.is_interpreted ? list_python_tests() : list_compiled_tests();
        }
        if (std::ranges::all_of(suite_.listing, &SuiteTest::is_skipped))
            throw UserError(
                suite_.location_of("", 0),
                suite_.listing.empty() ? "this suite has no tests" : "all of this suite's tests are skipped",
                suite_.listing.empty()
                    ? "see that " + std::string(suite_.framework->title) + " itself finds some"
                    : "switch them on with 'run_skipped: true' in a problem file");
        if (authoring_.reference) check_reference();
    }

private:
    SuiteJob job(bool has_reference, bool lists) const {
        if (has_reference && authoring_.reference->language == nullptr)
            fail_reference(authoring_.reference->defect);
        return {authoring_.toolchain,
                suite_,
                language_,
                has_reference ? authoring_.reference->files : harness::SourceFiles(),
                included_,
                lists};
    }

    [[noreturn]] void fail_reference(const UserMessage& why) const {
        throw UserError(
            problem_.reference->location,
            problem_.reference->name + " does not compile with the suite\n" + excerpt(why.english(), 20),
            "fix it");
    }

    SuiteProgram build(bool has_reference, bool lists) const {
        SuiteProgram program = build_suite(job(has_reference, lists));
        if (program.built.build.program) return program;
        if (has_reference) fail_reference(program.built.build.messages);
        throw UserError(suite_.location_of("", 0),
                        "this suite does not compile without a submission, so its tests cannot be listed: " +
                            harness::first_error_in(program.built.build.raw_messages),
                        "fix it, or add a 'reference'");
    }

    void settle_dependencies() {
        std::vector<Dependency>& all = suite_.dependencies;
        const auto top_of = [](const Dependency& one) { return one.name.substr(0, one.name.find('.')); };
        Strings unknown;
        for (const Dependency& one : all) {
            if (language_.is_interpreted && !one.is_certain && !one.has_copy) unknown.push_back(top_of(one));
        }
        if (!unknown.empty()) {
            SuiteRun probe(build_python_probe(job(false, true), unknown), limits_, 1);
            probe.finish();
            std::erase_if(all, [&](const Dependency& one) {
                return !one.is_certain && !one.has_copy && contains(probe.notes["installed"], top_of(one));
            });
        }
        if (all.empty() && suite_.framework->name == "doctest") all.push_back({"solution"});
        if (all.empty() && language_.is_interpreted)
            throw UserError(
                suite_.location_of("", 0),
                "cannot tell which file students hand in: the suite imports none that could be theirs",
                "write a problem file that names it under 'submit'");
        // A Java suite may reach the submission by reflection, and name only a helper.
        if (all.size() == 1 && !language_.has_java_layout) all[0].is_certain = true;
        // A server has nobody at hand to ask when a submission comes in.
        for (const Dependency& one : all) {
            if (!one.is_certain && !one.interface && authoring_.is_thorough && !authoring_.reference)
                ask_about(one, suite_);
        }
    }

    /// A path as a driver gives it, among the suite's files.
    std::string own_file(const std::string& path) const {
        for (const toolchain::SourceFile& file : suite_.sources()) {
            if (("/" + path).ends_with("/" + file.name)) return file.name;
        }
        return "";
    }

    void list_python_tests() {
        const bool has_reference = authoring_.reference && suite_.framework->name != "doctest";
        SuiteRun run(build(has_reference, true), limits_, most_tests);
        run.finish();
        if (run.notes.contains("invalid"))
            throw UserError(suite_.location_of("", 0), run.notes["invalid"][0], "fix it");
        const bool is_for_gradescope = suite_.mentions("gradescope_utils");
        std::set<std::string> listed;
        for (const std::string& about : run.notes["about"]) {
            try {
                SuiteTest test = suite_test_from(nlohmann::json::parse(about));
                const Observation* seen =
                    run.find(test.id) != nullptr ? run.find(test.id) : run.group_failure(test.id);
                test.is_skipped |= seen != nullptr && seen->status == "skip";
                test.file = own_file(test.file);
                if (is_for_gradescope && !test.is_visible) test.is_visible = true;
                if (listed.insert(test.id).second) suite_.listing.push_back(std::move(test));
            } catch (const nlohmann::json::exception&) {
                throw UserError(
                    suite_.location_of("", 0),
                    "a test's weight is no number, or its message no text: " + in_quotes(about, 200),
                    "fix its decorators");
            }
        }
        for (const Observation& group : run.groups) {
            const auto is_below = [&](const SuiteTest& test) {
                return !group.id.empty() && test.id.starts_with(group.id);
            };
            if (std::ranges::any_of(suite_.listing, is_below)) continue;
            const std::string why =
                group.status == "stopped" ? group.outcome.message + "\n" + group.trace : group.words;
            throw UserError(
                suite_.location_of(own_file(group.file), group.line),
                std::string("this suite does not load") + (has_reference ? " with the reference: " : ": ") +
                    excerpt(why, 12),
                has_reference
                    ? "fix it"
                    : "fix it; if it needs a solution's values to list its tests, add a 'reference'");
        }
        if (has_reference) listing_run_.emplace(std::move(run));
    }

    void list_compiled_tests() {
        const WrittenTests written = language_.has_java_layout           ? java_tests_in(suite_, language_)
                                     : suite_.framework->name == "unity" ? unity_tests_in(suite_, language_)
                                                                         : cpp_tests_in(suite_, language_);
        const bool has_reference = authoring_.reference.has_value();
        if (!has_reference && (authoring_.is_thorough || written.tests.empty()))
            check_suite_compiles(job(false, true));
        if (!has_reference && !written.is_incomplete) {
            suite_.listing = written.tests;
            return;
        }
        SuiteRun run(build(has_reference, true), limits_, most_tests);
        run.finish();
        const harness::PartialBuild& built = run.program().built;
        if (has_reference && !built.errors.empty())
            throw UserError(suite_.location_of(built.errors[0].file, built.errors[0].line),
                            "this does not compile with the reference " + problem_.reference->name + ": " +
                                built.errors[0].text,
                            "fix whichever of the two is wrong");
        if (run.notes.contains("invalid") && built.removals.empty())
            throw UserError(suite_.location_of("", 0),
                            "JUnit cannot run this suite: " + excerpt(run.notes["invalid"][0], 6), "fix it");
        merge(written, run);
        if (has_reference) listing_run_.emplace(std::move(run));
    }

    /// What the run has shown, and in place of what it could not show, what is written.
    void merge(const WrittenTests& written, const SuiteRun& run) {
        const std::vector<harness::Removal>& removals = run.program().built.removals;
        std::vector<bool> is_merged(run.tests.size());
        for (const SuiteTest& test : written.tests) {
            if (contains(suite_.listing, test.id, &SuiteTest::id)) continue;
            const auto holds_it = [&](const harness::Removal& one) {
                return one.file == test.file && one.first_line <= test.line && test.line <= one.last_line;
            };
            // Some of its instances may have gone with what was removed.
            const bool is_whole =
                !test.is_family || authoring_.reference ||
                (run.group_failure(test.id) == nullptr && (language_.has_java_layout || removals.empty()));
            const std::string inherited =
                test.id.substr(test.id.rfind('.') == test.id.npos ? 0 : test.id.rfind('.'));
            bool is_seen = false;
            for (std::size_t index = 0; index < run.tests.size(); ++index) {
                const Observation& seen = run.tests[index];
                const std::string family = seen.id.substr(0, seen.id.find('\t'));
                const bool is_inherited = language_.has_java_layout && family.ends_with(inherited) &&
                                          !contains(written.tests, family, &SuiteTest::id);
                if (is_merged[index] || !(is_instance_of(seen.id, test) || is_inherited)) continue;
                is_merged[index] = true;
                is_seen = is_whole;
                if (is_whole) add_seen(seen, test);
            }
            if (is_seen) continue;
            SuiteTest& entry = suite_.listing.emplace_back(test);
            const Observation* group = run.group_failure(test.id);
            entry.is_family |= suite_.mentions("@RunWith");
            entry.is_skipped |=
                (group != nullptr && group->status == "skip") ||
                (contains(written.conditional, test.id) && std::ranges::none_of(removals, holds_it) &&
                 (!test.is_family || removals.empty()) && group == nullptr);
        }
        for (std::size_t index = 0; index < run.tests.size(); ++index) {
            if (!is_merged[index])
                add_seen(run.tests[index],
                         {.file = own_file(run.tests[index].file), .line = run.tests[index].line});
        }
    }

    void add_seen(const Observation& seen, SuiteTest test) {
        test.id = seen.id;
        test.name = language_.has_java_layout ? java_test_name(seen.id) : seen.name;
        test.is_family = false;
        test.is_skipped |= seen.status == "skip";
        suite_.listing.push_back(std::move(test));
    }

    void check_reference() {
        SuiteOutcomes outcomes = listing_run_ ? SuiteOutcomes(suite_, language_, std::move(*listing_run_))
                                              : SuiteOutcomes(suite_, language_, build(true, false), limits_);
        Diagnostics faults;
        for (const SuiteTest& test : suite_.listing) {
            const Outcome outcome =
                test.is_skipped || faults.size() == 10 ? Outcome() : outcomes.outcome_of(test);
            if (outcome.verdict != Verdict::AC)
                faults.push_back({suite_.location_of(test.file, test.line),
                                  "the reference " + problem_.reference->name + " fails the test " +
                                      in_quotes(test.name, 100) + ": " + outcome.message,
                                  "fix whichever of the two is wrong"});
        }
        if (!faults.empty()) throw UserError(std::move(faults));
        suite_.is_confirmed = true;
    }

    Suite& suite_;
    const Problem& problem_;
    const evaluate::Authoring& authoring_;
    const Language& language_;
    sandbox::Limits limits_;
    harness::SourceFiles included_;
    std::optional<SuiteRun> listing_run_;
};

}  // namespace

Suite with_listing(Suite suite, const evaluate::PreparedProblem& prepared,
                   const evaluate::Authoring& authoring) {
    Lister(suite, prepared, authoring).run();
    return suite;
}

}  // namespace judge::task_types
