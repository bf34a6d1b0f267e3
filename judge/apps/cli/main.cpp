#include "judge/apps/cli/commands.hpp"
#include "judge/common/os/host.hpp"
#include "judge/course/report/json.hpp"
#include "judge/course/report/terminal.hpp"
#include "judge/engine/doctor/probe.hpp"
#include "judge/runner/sandbox/protocol.hpp"
#include "judge/runner/sandbox/sandbox.hpp"

namespace judge::cli {
namespace {

Exit report_failure(Exit exit, const Diagnostics& diagnostics, bool wants_json) {
    report::Terminal(stderr).diagnostics(diagnostics);
    const char* kind = exit == Exit::user_error ? "mistake" : "judge_error";
    if (wants_json) std::puts(report::failure_json(kind, diagnostics).c_str());
    return exit;
}

Exit run_judge(int argc, char** argv, bool wants_json) {
    try {
        os::reset_inherited_state();
        return parse_command_line(argc, argv, all_commands())();
    } catch (const UserError& error) {
        return report_failure(Exit::user_error, error.diagnostics(), wants_json);
    } catch (const std::exception& error) {
        return report_failure(Exit::judge_error, {{{}, error.what()}}, wants_json);
    }
}

}  // namespace
}  // namespace judge::cli

int main(int argc, char** argv) {
    using namespace judge;
    const Strings words(argv + 1, argv + argc);
    if (words.size() == 1 && words[0] == sandbox::spawner_argument) return sandbox::spawner_main();
    if (!words.empty() && words[0] == doctor::probe_argument)
        return doctor::probe_main({words.begin() + 1, words.end()});
    return static_cast<int>(cli::run_judge(argc, argv, contains(words, "--json")));
}
