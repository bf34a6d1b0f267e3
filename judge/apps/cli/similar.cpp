#include "judge/apps/cli/commands.hpp"
#include "judge/apps/cli/flags.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/similar_pairs.hpp"
#include "judge/course/report/class_json.hpp"
#include "judge/course/report/class_page.hpp"
#include "judge/course/report/grade_text.hpp"
#include "judge/problem/formats/languages_yaml.hpp"

namespace judge::cli {
namespace {

struct SimilarOptions {
    std::string submissions;
    std::optional<std::string> starter;
    std::optional<std::string> names;
    std::optional<std::string> top;
    std::optional<std::string> out;
    bool json = false;

    void declare(Arguments& arguments) {
        arguments.positional("SUBMISSIONS", submissions, "A folder or zip, as for grade");
        arguments.option("--starter PATH", starter, "A file or folder of code that the students were given");
        arguments.option("--names PATTERN", names, "How files are named, like '{id}_{name}_*'");
        arguments.option("--top N", top, "How many pairs to list (default: 20, or 5000 with --json)");
        arguments.option("--out FILE", out, "Write the pairs side by side, as HTML");
        arguments.flag("--json", json, "Print one JSON object and nothing else");
    }
};

Exit similar(const SimilarOptions& options) {
    const auto top = options.top ? parse_integer(*options.top) : options.json ? 5000 : 20;
    if (top < 1) reject_flag("--top", *options.top, "write a whole number from 1 up");
    const Languages& languages = formats::load_languages();
    const std::string earlier =
        options.out && os::exists(*options.out) ? os::open_user_file(*options.out).read_at({}, 1_KiB) : "";
    if (!earlier.empty() && !report::is_similar_page(earlier))
        throw UserError({*options.out}, "'judge similar' did not write this, and would overwrite it",
                        "move it away, or name another file with --out");
    const classroom::Download download(options.submissions, os::temporary_file());
    const classroom::SubmissionSet submissions =
        classroom::match_submissions(download, {.names = options.names.value_or("")}, languages);
    if (submissions.by_student.empty())
        throw UserError({options.submissions}, "there are no submissions here",
                        "name a folder or zip with a file or folder for each student");
    for (const classroom::DownloadedFile& file : download.files()) {
        if (!file.refusal.empty())
            report::Terminal(stderr).warn({file.path}, "this is not compared: " + file.refusal.english());
    }

    const auto max = static_cast<std::size_t>(*top);
    const auto files_of = [&](std::size_t student) {
        return classroom::all_source_of(submissions.by_student[student], download, languages);
    };
    const auto pairs =
        classroom::find_similar_pairs(classroom::authors_of(submissions), files_of, languages,
                                      {.starter = options.starter ? Strings{*options.starter} : Strings(),
                                       .max_pairs = max,
                                       .max_marked = options.out ? std::min<std::size_t>(max, 100) : 0});
    if (options.out) {
        os::make_output_folder(os::parent_of(*options.out));
        os::write_file(*options.out, report::similar_page(pairs));
    }
    const report::Terminal out(stdout);
    if (options.json) {
        out.line(report::similar_json(pairs));
    } else {
        report::print_pairs(out, pairs, max);
    }
    return Exit::done;
}

}  // namespace

Command similar_command() {
    return {"similar", "Rank pairs of submissions for a teacher to read",
            "judge similar submissions.zip --out similar.html", action_of<SimilarOptions, similar>};
}

}  // namespace judge::cli
