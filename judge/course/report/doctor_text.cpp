#include "judge/course/report/doctor_text.hpp"

#include <fmt/core.h>

#include "judge/common/base/printable.hpp"
#include "judge/course/report/run_text.hpp"

namespace judge::report {

void print_doctor_report(const Terminal& terminal, const doctor::DoctorReport& doctor_report) {
    const sandbox::Protection& protection = doctor_report.protection;
    terminal.line(terminal.paint(
        TextColor::strong, describe_protection(to_string(protection.isolation()), protection.accounting())));
    terminal.line(fmt::format("Programs are confined by {}, and {} can run at once.",
                              to_string(protection.file_isolation), doctor_report.jobs));
    terminal.line("The cache is " + printable_line(doctor_report.cache_folder));

    terminal.line("\nA submission");
    for (const doctor::Guarantee& guarantee : doctor_report.guarantees) {
        const TextColor color = guarantee.holds         ? TextColor::good
                                : guarantee.is_expected ? TextColor::bad
                                                        : TextColor::doubtful;
        const char* remark = guarantee.holds         ? ""
                             : guarantee.is_expected ? " (this is a fault: it should not)"
                                                     : " (this level does not prevent it)";
        terminal.line(fmt::format("  {} {}{}", terminal.paint(color, guarantee.holds ? "cannot" : "CAN   "),
                                  guarantee.promise, remark));
    }

    terminal.line("\nLanguages");
    for (const doctor::LanguageCheck& language : doctor_report.languages) {
        const std::string status_text = language.is_available
                                            ? terminal.paint(TextColor::good, "ready  ")
                                            : terminal.paint(TextColor::doubtful, "missing");
        const std::string detail =
            language.is_available ? language.version + ", " + language.path : language.message;
        terminal.line(fmt::format("  {} {} {}", status_text, padded(printable_line(language.title), 11),
                                  printable_line(detail)));
    }
    if (!doctor_report.refusal.empty())
        terminal.line("\nThe judge will refuse to run: " + printable(doctor_report.refusal));
    for (const std::string& advice : doctor_report.advice) terminal.line("\n" + printable(advice));
}

}  // namespace judge::report
