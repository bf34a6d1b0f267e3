#include "judge/apps/cli/commands.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/likeness.hpp"
#include "judge/course/report/class_json.hpp"
#include "judge/course/report/class_page.hpp"
#include "judge/course/report/grade_text.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

struct Call {
    std::string submissions;
    std::optional<std::string> starter;
    std::optional<std::string> names;
    std::optional<std::string> top;
    std::optional<std::string> out;
    bool json = false;
};

Exit similar(const Call& call) {
    const auto top = call.top ? parse_integer(*call.top) : call.json ? 5000 : 20;
    if (top < 1)
        throw Mistake({}, "--top cannot be " + in_quotes(*call.top), "write a whole number from 1 up");
    const Languages& languages = formats::load_languages();
    const std::string earlier =
        call.out && os::exists(*call.out) ? os::open_user_file(*call.out).read_at({}, 1_KiB) : "";
    if (!earlier.empty() && !report::is_similar_page(earlier))
        throw Mistake({*call.out}, "'judge similar' did not write this, and would overwrite it",
                      "move it away, or name another file with --out");
    const classroom::Download download(call.submissions, os::temporary_file());
    const classroom::Intake intake =
        classroom::take_in(download, {.names = call.names.value_or("")}, languages);
    if (intake.handins.empty())
        throw Mistake({call.submissions}, "there are no submissions here",
                      "name a folder or zip with a file or folder for each student");
    Diagnostics passed_over;
    for (const classroom::DownloadedFile& file : download.files()) {
        if (!file.refusal.empty())
            passed_over.push_back(
                {{file.path}, "this is not compared: " + file.refusal, "", Severity::warning});
    }
    report::Terminal(stderr).diagnostics(passed_over);

    const auto most = static_cast<std::size_t>(*top);
    const auto files_of = [&](std::size_t student) {
        return classroom::all_source_of(intake.handins[student], download, languages);
    };
    const auto pairs =
        classroom::find_like_pairs(intake, files_of, languages,
                                   {.starter = call.starter ? Strings{*call.starter} : Strings(),
                                    .most_pairs = most,
                                    .most_marked = call.out ? std::min<std::size_t>(most, 100) : 0});
    if (call.out) {
        os::make_output_folder(os::parent_of(*call.out));
        os::write_file(*call.out, report::similar_page(pairs));
    }
    const report::Terminal out(stdout);
    if (call.json) {
        out.line(report::similar_json(pairs));
    } else {
        report::print_pairs(out, pairs, most);
    }
    return Exit::done;
}

Action declare(Arguments& arguments) {
    const auto call = std::make_shared<Call>();
    arguments.positional("SUBMISSIONS", call->submissions, "A folder or zip, as for grade");
    arguments.option("--starter PATH", call->starter,
                     "A file or folder of code that the students were given");
    arguments.option("--names PATTERN", call->names, "How files are named, like '{id}_{name}_*'");
    arguments.option("--top N", call->top, "How many pairs to list (default: 20, or 5000 with --json)");
    arguments.option("--out FILE", call->out, "Write the pairs side by side, as HTML");
    arguments.flag("--json", call->json, "Print one JSON object and nothing else");
    return [call] { return similar(*call); };
}

}  // namespace

Command similar_command() {
    return {"similar", "Rank pairs of submissions for a teacher to read",
            "judge similar submissions.zip --out similar.html", declare};
}

}  // namespace judge::cli
