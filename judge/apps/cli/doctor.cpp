#include <fmt/core.h>

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/flags.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/course/report/json.hpp"
#include "judge/course/report/run_text.hpp"
#include "judge/engine/doctor/doctor.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

using report::TextColor;

void print_checks(const report::Terminal& terminal, const std::string& heading,
                  const std::vector<doctor::LanguageCheck>& checks) {
    terminal.line("\n" + heading);
    for (const doctor::LanguageCheck& check : checks) {
        const std::string status = check.is_available ? terminal.paint(TextColor::good, "ready  ")
                                                      : terminal.paint(TextColor::doubtful, "missing");
        const std::string detail = check.is_available ? check.version + ", " + check.path : check.message;
        terminal.line(fmt::format("  {} {} {}", status, report::padded(printable_line(check.title), 11),
                                  printable_line(detail)));
    }
}

void print_findings(const report::Terminal& terminal, const doctor::DoctorReport& findings) {
    const sandbox::Protection& protection = findings.protection;
    terminal.line(TextColor::strong,
                  report::describe_protection(to_string(protection.isolation()), protection.accounting()));
    terminal.line(fmt::format("Programs are confined by {}, and {} can run at once.",
                              to_string(protection.file_isolation), findings.jobs));
    terminal.line("The cache is " + printable_line(findings.cache_folder));

    terminal.line("\nA submission");
    for (const doctor::Guarantee& guarantee : findings.guarantees) {
        const TextColor color = guarantee.holds         ? TextColor::good
                                : guarantee.is_expected ? TextColor::bad
                                                        : TextColor::doubtful;
        const char* remark = guarantee.holds         ? ""
                             : guarantee.is_expected ? " (this is a fault: it should not)"
                                                     : " (this level does not prevent it)";
        terminal.line(fmt::format("  {} {}{}", terminal.paint(color, guarantee.holds ? "cannot" : "CAN   "),
                                  guarantee.promise, remark));
    }

    print_checks(terminal, "Languages", findings.languages);
    print_checks(terminal, "Test frameworks", findings.frameworks);
    if (!findings.refusal.empty())
        terminal.line("\nThe judge will refuse to run: " + printable(findings.refusal));
    for (const std::string& advice : findings.advice) terminal.line("\n" + printable(advice));
}

Exit run_checks(const RunningFlags& flags) {
    const doctor::DoctorReport findings = doctor::run_checks(flags.settings({}), formats::load_languages());
    const report::Terminal out(stdout);
    if (flags.json) {
        out.line(report::doctor_json(findings));
    } else {
        print_findings(out, findings);
    }
    return findings.is_sound() ? Exit::done : Exit::failed;
}

}  // namespace

Command doctor_command() {
    return {"doctor", "Test the isolation and the languages on this machine", "judge doctor",
            action_of<RunningFlags, run_checks>};
}

}  // namespace judge::cli
