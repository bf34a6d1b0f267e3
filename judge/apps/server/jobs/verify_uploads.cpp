#include <fcntl.h>

#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/jobs/backstage.hpp"
#include "judge/apps/server/jobs/outlining.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/report/verify_text.hpp"
#include "judge/engine/authoring/verify.hpp"

namespace judge::server {
namespace {

/// What `judge verify` would print.
std::string printed(const authoring::Verification& verification) {
    const os::Fd file = os::memory_file();
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.path().c_str(), "we"),
                                                                 std::fclose);
    if (!stream) throw_system_error("cannot write a report");
    report::print_verification(report::Terminal(stream.get()), verification);
    std::fflush(stream.get());
    return file.read();
}

bool has_assignment_file(const classroom::Assignment& assignment) {
    return assignment.path != assignment.tasks.front().problem.path;
}

/// A problem by itself would drop all that the assignment's file sets: points, seed, languages, extensions.
void require_assignment_file(Backstage& backstage, const Revision& revision) {
    const auto reader = backstage.course.reader();
    const auto posting = backstage.postings.find(*reader, revision.assignment);
    const auto in_use = posting ? find_revision(*reader, posting->revision) : std::nullopt;
    if (!in_use) return;
    const auto earlier = backstage.shelf.load(in_use->files);
    if (has_assignment_file(earlier->assignment))
        throw Mistake({},
                      "this upload has no assignment file, so it would drop the points and rules that " +
                          os::name_of(earlier->assignment.path) + " sets",
                      "upload that file with it; Settings has all the files of version " +
                          std::to_string(in_use->version) + " to download");
}

/// Empty if it is refused. The report says why.
std::optional<Outline> verify(Backstage& backstage, Revision& revision) {
    toolchain::Toolchain& toolchain = backstage.shelf.toolchain();
    const exec::Workers::Caller caller(toolchain.executor().workers());
    std::shared_ptr<const Shelf::Loaded> loaded;
    std::optional<Outline> outline;
    try {
        loaded = backstage.shelf.load(revision.files);
        const classroom::Assignment& assignment = loaded->assignment;
        if (!has_assignment_file(assignment)) require_assignment_file(backstage, revision);
        for (const Diagnostic& warning : assignment.warnings) revision.report += to_string(warning) + "\n";
        if (!assignment.roster.empty())
            revision.report += "note: 'roster' is not read here; import it on the People page\n";
        if (assignment.feedback.releases_tests)
            revision.report += "note: 'release_tests' is not read here; release them in the settings\n";
        bool is_sound = true;
        for (const classroom::Task& task : assignment.tasks) {
            const authoring::Verification verification = authoring::verify(toolchain, task.problem, {});
            revision.report += printed(verification);
            is_sound = is_sound && verification.is_ok();
        }
        if (is_sound) outline = outline_of(*loaded, toolchain, backstage.course);
    } catch (const std::exception& error) {
        revision.report += error.what();
    }
    if (loaded) revision.report = loaded->as_uploaded(revision.report);
    return outline;
}

}  // namespace

void verify_uploads(Backstage& backstage) {
    backstage.repeat("verifying an upload", 60s, [&] {
        auto revision = next_to_verify(*backstage.course.reader());
        if (!revision) return false;
        try {
            if (const auto outline = verify(backstage, *revision)) {
                backstage.course.write(
                    [&](Sql& sql) { accept_revision(sql, backstage.postings, *revision, *outline); });
                backstage.ring();
                return true;
            }
        } catch (const Refusal& refusal) {
            revision->report += std::string("\nerror: ") + refusal.what();
        }
        backstage.course.write([&](Sql& sql) { refuse_revision(sql, *revision); });
        return true;
    });
}

}  // namespace judge::server
