#include <fcntl.h>

#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/jobs/app_context.hpp"
#include "judge/apps/server/jobs/make_manifest.hpp"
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
void require_assignment_file(AppContext& app, const Revision& revision) {
    const auto reader = app.course.reader();
    const auto assignment = app.assignments.find(*reader, revision.assignment);
    const auto in_use = assignment ? find_revision(*reader, assignment->revision) : std::nullopt;
    if (!in_use) return;
    const auto earlier = app.cache.load(in_use->files);
    if (has_assignment_file(earlier->assignment))
        throw UserError({},
                        "this upload has no assignment file, so it would drop the points and rules that " +
                            os::name_of(earlier->assignment.path) + " sets",
                        "upload that file with it; Settings has all the files of version " +
                            std::to_string(in_use->version) + " to download");
}

/// Empty if it is refused. The report says why.
std::optional<Manifest> verify(AppContext& app, Revision& revision) {
    toolchain::Toolchain& toolchain = app.cache.toolchain();
    const exec::ThreadPool::Caller caller(toolchain.executor().thread_pool());
    std::shared_ptr<const AssignmentCache::Loaded> loaded;
    std::optional<Manifest> manifest;
    try {
        loaded = app.cache.load(revision.files);
        const classroom::Assignment& assignment = loaded->assignment;
        if (!has_assignment_file(assignment)) require_assignment_file(app, revision);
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
        if (is_sound) manifest = manifest_of(*loaded, toolchain, app.course);
    } catch (const std::exception& error) {
        revision.report += error.what();
    }
    if (loaded) revision.report = loaded->as_uploaded(revision.report);
    return manifest;
}

}  // namespace

void verify_uploads(AppContext& app) {
    app.repeat("verifying an upload", 60s, [&] {
        auto revision = next_to_verify(*app.course.reader());
        if (!revision) return false;
        try {
            if (const auto manifest = verify(app, *revision)) {
                app.course.write(
                    [&](Sql& sql) { accept_revision(sql, app.assignments, *revision, *manifest); });
                app.notify();
                return true;
            }
        } catch (const HttpError& refusal) {
            revision->report += std::string("\nerror: ") + refusal.what();
        }
        app.course.write([&](Sql& sql) { refuse_revision(sql, *revision); });
        return true;
    });
}

}  // namespace judge::server
