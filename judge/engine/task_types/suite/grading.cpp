#include "judge/engine/task_types/suite/grading.hpp"

#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/test_run.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/records.hpp"
#include "judge/engine/task_types/suite/visible_part.hpp"

namespace judge::task_types {

SuiteGrading::SuiteGrading(toolchain::Toolchain& toolchain, const evaluate::PreparedProblem& prepared,
                           const toolchain::Sources& sources)
    : toolchain_(toolchain),
      prepared_(prepared),
      sources_(sources),
      suite_(suite_of(prepared.problem)),
      language_(harness::syntax_of(*sources.language) == suite_.framework->syntax
                    ? *sources.language
                    : harness::language_with(prepared.problem, suite_.framework->syntax)),
      limits_(evaluate::limits_for(prepared.problem.limits, language_)) {
    SuiteProgram program = build_with(suite_);
    build_ = program.built.build;
    build_.warnings = {};
    if (!build_.program) {
        conflict_ = harness::first_error_in(build_.raw_messages);
        if (build_.raw_messages.empty()) return;
        const toolchain::Build apart = build_with(visible_part(suite_, language_)).built.build;
        build_ = {apart.program, apart.messages, build_.compiler, build_.command};
        return;
    }
    // A check may run the suite again, without some of its tests.
    for (std::size_t index = 0; index < suite_.listing.size(); ++index)
        suite_.listing[index].is_skipped |= prepared.problem.tests[index].is_disabled;
    whole_.emplace(suite_, language_, std::move(program), limits_);
    if (!language_.is_interpreted) return;
    // Python finds a syntax error only as it imports. The check that says where is not needed before then.
    whole_->run().advance();
    for (const toolchain::SourceFile& file :
         whole_->run().notes.contains("syntax") ? sources.files : harness::SourceFiles()) {
        if (toolchain::Build checked = toolchain.build({&language_, {file}}); !checked.program)
            build_ = std::move(checked);
    }
}

SuiteProgram SuiteGrading::build_with(const Suite& suite) const {
    return build_suite(
        {toolchain_, suite, language_, sources_.files, harness::included_files(prepared_, language_)});
}

SuiteOutcomes* SuiteGrading::visible_run() {
    if (!visible_suite_) {
        visible_suite_ = visible_part(suite_, language_);
        visible_suite_->is_confirmed = true;  // any fault that it has comes from taking it apart
        if (SuiteProgram program = build_with(*visible_suite_); program.built.build.program)
            visible_.emplace(*visible_suite_, language_, std::move(program), limits_);
    }
    return visible_ ? &*visible_ : nullptr;
}

Outcome SuiteGrading::outcome_of(std::size_t index) {
    const std::lock_guard lock(mutex_);
    const SuiteTest& test = suite_.listing[index];
    Outcome outcome =
        whole_ ? whole_->outcome_of(test) : harness::failure_for_error(Verdict::CE, conflict_, {}, {});
    const bool has_hidden_tests =
        std::ranges::any_of(suite_.listing, [](const SuiteTest& one) { return one.is_visible != true; });
    if (prepared_.problem.tests[index].is_visible && has_hidden_tests && !prepared_.needs_exact_times) {
        // A program can choose its time and memory too.
        outcome = {.verdict = outcome.verdict,
                   .message = outcome.public_message.english(),
                   .public_message = outcome.public_message,
                   .share = outcome.share};
        SuiteOutcomes* apart = outcome.verdict != Verdict::AC ? visible_run() : nullptr;
        if (apart != nullptr && contains(visible_suite_->listing, test.id, &SuiteTest::id)) {
            if (Outcome shown =
                    apart->outcome_of(*std::ranges::find(visible_suite_->listing, test.id, &SuiteTest::id));
                shown.verdict == outcome.verdict)
                outcome = std::move(shown);
        }
    }
    if (outcome.transcript)
        outcome.transcript->input = prepared_.data[index].shown_input(evaluate::transcript_size);
    return outcome;
}

}  // namespace judge::task_types
