#include "judge/engine/doctor/doctor.hpp"

#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/flags.hpp"
#include "judge/course/report/doctor_text.hpp"
#include "judge/course/report/json.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

Exit examine(const RunningFlags& flags) {
    const doctor::Checkup checkup = doctor::examine(flags.settings({}), formats::load_languages());
    const report::Terminal out(stdout);
    if (flags.json) {
        out.line(report::doctor_json(checkup));
    } else {
        report::print_checkup(out, checkup);
    }
    return checkup.is_sound() ? Exit::done : Exit::found_wanting;
}

Action declare(Arguments& arguments) {
    const auto flags = std::make_shared<RunningFlags>();
    flags->declare(arguments);
    return [flags] { return examine(*flags); };
}

}  // namespace

Command doctor_command() {
    return {"doctor", "Test the isolation and the languages on this machine", "judge doctor", declare};
}

}  // namespace judge::cli
