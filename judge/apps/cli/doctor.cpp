#include "judge/engine/doctor/doctor.hpp"

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/flags.hpp"
#include "judge/course/report/doctor_text.hpp"
#include "judge/course/report/json.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

Exit run_checks(const RunningFlags& flags) {
    const doctor::DoctorReport doctor_report =
        doctor::run_checks(flags.settings({}), formats::load_languages());
    const report::Terminal out(stdout);
    if (flags.json) {
        out.line(report::doctor_json(doctor_report));
    } else {
        report::print_doctor_report(out, doctor_report);
    }
    return doctor_report.is_sound() ? Exit::done : Exit::failed;
}

Action declare_doctor(Arguments& arguments) {
    const auto flags = std::make_shared<RunningFlags>();
    flags->declare(arguments);
    return [flags] { return run_checks(*flags); };
}

}  // namespace

Command doctor_command() {
    return {"doctor", "Test the isolation and the languages on this machine", "judge doctor", declare_doctor};
}

}  // namespace judge::cli
