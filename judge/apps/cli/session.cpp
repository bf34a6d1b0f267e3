#include "judge/apps/cli/session.hpp"

#include "judge/common/base/printable.hpp"
#include "judge/common/os/unpack.hpp"
#include "judge/course/report/run_text.hpp"

namespace judge::cli {

Session::Session(const exec::Settings& settings, const Languages& languages)
    : executor(settings), toolchain(executor, languages) {
    executor.sandbox().clean_up_on_signals();
    os::remove_abandoned_unpackings();
}

evaluate::PreparedProblem Session::prepare(prepare::AuthorTools& tools, const Problem& rules) {
    report::ProgressBar bar("Preparing " + printable_line(tools.problem().id));
    return prepare::prepare(
        tools, {.on_progress = [&](std::size_t done, std::size_t total) { bar.update(done, total); },
                .rules = &rules});
}

std::string Session::protection_line() const {
    return report::describe_protection(to_string(executor.protection().isolation()),
                                       executor.protection().accounting());
}

Exit exit_for(Verdict verdict) {
    return verdict == Verdict::AC ? Exit::done : verdict == Verdict::JE ? Exit::judge_error : Exit::failed;
}

}  // namespace judge::cli
