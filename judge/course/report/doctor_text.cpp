#include "judge/course/report/doctor_text.hpp"

#include <fmt/core.h>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/run_text.hpp"

namespace judge::report {

void print_checkup(const Terminal& terminal, const doctor::Checkup& checkup) {
    const sandbox::Protection& protection = checkup.protection;
    terminal.line(terminal.paint(
        Ink::strong, describe_protection(to_string(protection.isolation()), protection.accounting())));
    terminal.line(fmt::format("Programs are confined by {}, and {} can run at once.",
                              to_string(protection.barrier), checkup.jobs));
    terminal.line("The cache is " + printable_line(checkup.cache_folder));

    terminal.line("\nA submission");
    for (const doctor::Guarantee& guarantee : checkup.guarantees) {
        const Ink ink = guarantee.holds ? Ink::good : guarantee.is_expected ? Ink::bad : Ink::doubtful;
        const char* remark = guarantee.holds         ? ""
                             : guarantee.is_expected ? " (this is a fault: it should not)"
                                                     : " (this level does not prevent it)";
        terminal.line(fmt::format("  {} {}{}", terminal.paint(ink, guarantee.holds ? "cannot" : "CAN   "),
                                  guarantee.promise, remark));
    }

    terminal.line("\nLanguages");
    for (const doctor::LanguageCheck& language : checkup.languages) {
        const std::string standing = language.is_available ? terminal.paint(Ink::good, "ready  ")
                                                           : terminal.paint(Ink::doubtful, "missing");
        const std::string detail =
            language.is_available ? language.version + ", " + language.path : language.message;
        terminal.line(fmt::format("  {} {} {}", standing, padded(printable_line(language.title), 11),
                                  printable_line(detail)));
    }
    if (!checkup.refusal.empty())
        terminal.line("\nThe judge will refuse to run: " + printable(checkup.refusal));
    for (const std::string& advice : checkup.advice) terminal.line("\n" + printable(advice));
}

}  // namespace judge::report
