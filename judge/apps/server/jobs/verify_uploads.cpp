
#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/jobs/app_context.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/report/authoring_text.hpp"
#include "judge/engine/authoring/verify.hpp"
#include "judge/engine/prepare/prepare.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/engine/toolchain/declaration.hpp"
#include "judge/problem/statement/files.hpp"

namespace judge::server {
namespace {

constexpr Bytes max_attachment_size = 32_MiB;

std::vector<LanguageChoice> choices_for(const Problem& problem, toolchain::Toolchain& toolchain) {
    if (task_types::takes_outputs(problem)) return {};
    const std::optional<Signature> function = task_types::type_of(problem).build_options(problem).function;
    std::vector<LanguageChoice> choices;
    for (const Language& language : *problem.languages) {
        if (!problem.allows(language) || (function && language.function.run.empty())) continue;
        try {
            toolchain.tool_for(language);
        } catch (const toolchain::MissingTool&) {
            continue;
        }
        Strings companions = language.companions;
        companions.insert(companions.end(), language.also_compiles.begin(), language.also_compiles.end());
        choices.push_back({language.name, language.title, language.extensions, companions,
                           language.time_for(problem.limits.time), language.memory_for(problem.limits.memory),
                           function ? toolchain::declaration_of(*function, language) : ""});
    }
    if (choices.empty())
        throw UserError({problem.path}, "none of this problem's languages is installed on the server",
                        "see 'judge doctor' there");
    return choices;
}

void attach(const Attachment& file, TaskManifest& task, DataFolder& data) {
    task.attachments.push_back(data.keep(file.name, os::read_user_file(file.path, max_attachment_size)));
}

void add_statement(const Problem& problem, const Statement& source, TaskManifest& task, DataFolder& data) {
    statement::StatementFiles files = statement::read_statement(problem, source);
    const std::string& format = files.format;
    task.statements.push_back({source.language, format, std::move(files.text)});
    if (format == ".pdf") attach({source.language + ".pdf", source.path}, task, data);
    for (const Attachment& picture : files.pictures) attach(picture, task, data);
}

/// Each side's lines, with a blank one where the other side speaks, so that the two boxes read in step.
classroom::TestText in_two_columns(std::string_view interaction) {
    classroom::TestText sample;
    for (const std::string_view line :
         split(clip(interaction, classroom::shown_of_visible_test.count), '\n')) {
        const bool has_side = line.starts_with('<') || line.starts_with('>');
        const std::string_view words = line.substr(has_side ? 1 : 0);
        sample.input.append(line.starts_with('>') ? "" : words) += '\n';
        sample.answer.append(line.starts_with('<') ? "" : words) += '\n';
    }
    return sample;
}

TaskManifest task_manifest(const classroom::Task& source, toolchain::Toolchain& toolchain, DataFolder& data) {
    prepare::AuthorTools tools(toolchain, source.problem);
    const evaluate::PreparedProblem prepared = prepare::prepare(tools);
    const Problem& problem = prepared.problem;
    if (!problem.has_full_marks)
        throw UserError({problem.path}, "this problem's scores make no grade",
                        "give it 'scoring: per-test' in an assignment, to count the tests that pass");
    TaskManifest task{.id = problem.id,
                      .summary = report::summary_of(problem),
                      .points = source.points,
                      .languages = choices_for(problem, toolchain),

                      .input_file = problem.input_file,
                      .output_file = problem.output_file,
                      .required_files = prepared.type().required_files(problem),
                      .is_output_only = task_types::takes_outputs(problem),
                      .runs_own_input = task_types::type_of(problem).capabilities().runs_own_input &&
                                        problem.max_passes == 1,
                      .test_set = test_set_of(prepared)};
    for (const Statement& statement : problem.statements) add_statement(problem, statement, task, data);
    task.first_download = task.attachments.size();
    for (const std::string& path : source.starter) {
        for (const SourceFile& file : toolchain::read_files(path))
            task.attachments.push_back(data.keep(file.name, file.bytes));
    }
    for (const LanguageChoice& choice : task.languages) {
        for (const SourceFile& file :
             prepared.type().starter_code(problem, require_language(*problem.languages, choice.name, {})))
            task.attachments.push_back(data.keep(file.name, file.bytes));
    }
    task.starter_files = task.attachments.size() - task.first_download;
    for (const Attachment& file : problem.attachments) attach(file, task, data);
    for (const std::string& interaction : problem.sample_interactions)
        task.samples.push_back(in_two_columns(interaction));
    for (std::size_t index = 0; index < prepared.data.size(); ++index) {
        const evaluate::TestData& test = prepared.data[index];
        if (problem.tests[index].is_visible) {
            task.samples.push_back(
                prepared.type().describe(problem, test, nullptr, classroom::shown_of_visible_test));
            for (const exec::NamedBlob& file : prepared.type().capabilities().brings_own_tests
                                                   ? std::vector<exec::NamedBlob>()
                                                   : test.files)
                task.attachments.push_back(
                    data.keep(problem.label_of(problem.tests[index]) + "/" + file.name, file.blob.read()));
        }
        // Where outputs are handed in, the inputs are the task.
        if (task_types::takes_outputs(problem))
            task.attachments.push_back(
                data.keep(problem.label_of(problem.tests[index]) + ".in", test.input.read()));
    }
    return task;
}

/// A teacher who retypes the due time means the zone that it was written for.
std::string zone_of(const classroom::Assignment& assignment) {
    static const Regex named(R"([A-Za-z]+/[\w/+-]+)");
    const auto match =
        assignment.due && assignment.time_zone.empty() ? named.find(assignment.due->text) : std::nullopt;
    return match ? std::string(match->front()) : assignment.time_zone;
}

/// Prepares each problem, and keeps in the course the files that students may fetch. Throws a UserError.
Manifest manifest_of(const classroom::Assignment& assignment, toolchain::Toolchain& toolchain,
                     DataFolder& data) {
    Manifest manifest{assignment.title,       {},
                      assignment.due,         zone_of(assignment),
                      assignment.late,        assignment.extensions,
                      assignment.adjustments, assignment.feedback.search_budget > Duration{}};
    Strings& stated = manifest.stated_keys.emplace(assignment.stated_keys);
    if (manifest.due) stated.emplace_back("due");
    if (!manifest.time_zone.empty()) stated.emplace_back("time_zone");
    for (const classroom::Task& task : assignment.tasks)
        manifest.tasks.push_back(task_manifest(task, toolchain, data));
    return manifest;
}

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

std::optional<Revision> version_in_use(AppContext& app, const Revision& revision) {
    const auto reader = app.data.reader();
    const auto assignment = app.assignments.original_of(*reader, revision.assignment);
    return assignment ? find_revision(*reader, assignment->revision) : std::nullopt;
}

void require_author_may_upload(AppContext& app, const Revision& revision) {
    if (find_account(*app.data.reader(), revision.author).value().is_admin) return;
    const auto in_use = version_in_use(app, revision);
    const auto earlier = in_use ? app.cache.load(in_use->files) : nullptr;
    app.cache.require_teacher_may_upload(revision.files, earlier ? &earlier->assignment : nullptr);
}

/// A problem by itself would drop all that the assignment's file sets: points, seed, languages, extensions.
void require_assignment_file(AppContext& app, const Revision& revision) {
    const auto in_use = version_in_use(app, revision);
    if (!in_use) return;
    const auto earlier = app.cache.load(in_use->files);
    if (has_assignment_file(earlier->assignment))
        throw UserError({},
                        "this upload has no assignment file, so it would drop the points and rules that " +
                            os::name_of(earlier->assignment.path) + " sets",
                        "upload that file with it; Settings has all the files of version " +
                            std::to_string(in_use->version) + " to download");
}

/// A problem that states no `draw` keeps the tests that it has in the version in use.
void keep_draws(AppContext& app, const Revision& revision, classroom::Assignment& assignment) {
    const auto in_use = app.assignments.original_of(*app.data.reader(), revision.assignment);
    if (!in_use || !in_use->is_ready()) return;
    for (classroom::Task& task : assignment.tasks) {
        // One that is new, or has been renamed, follows the first.
        const std::size_t earlier = in_use->manifest->find_task(task.problem.id).value_or(0);
        if (!task.problem.states_draw) task.problem.draw = in_use->manifest->tasks.at(earlier).test_set.draw;
    }
}

/// Empty if it is refused. The report says why.
std::optional<Manifest> verify(AppContext& app, Revision& revision) {
    toolchain::Toolchain& toolchain = app.cache.toolchain();
    const exec::ThreadPool::Caller caller(toolchain.executor().thread_pool());
    std::shared_ptr<const AssignmentCache::Loaded> loaded;
    std::optional<Manifest> manifest;
    try {
        require_author_may_upload(app, revision);
        loaded = app.cache.load(revision.files);
        classroom::Assignment assignment = loaded->assignment;
        keep_draws(app, revision, assignment);
        if (!has_assignment_file(assignment)) require_assignment_file(app, revision);
        const auto note = [&](const Diagnostic& finding) {
            if (!contains(revision.report, to_string(finding))) revision.report += to_string(finding) + "\n";
        };
        std::ranges::for_each(assignment.warnings, note);
        if (!assignment.roster.empty())
            revision.report += "note: 'roster' is not read here; import it on the People page\n";
        if (assignment.feedback.releases_tests)
            revision.report += "note: 'release_tests' is not read here; release them in the settings\n";
        bool is_sound = true;
        for (const classroom::Task& task : assignment.tasks) {
            const authoring::Verification verification = authoring::verify(toolchain, task.problem, {});
            for (const Diagnostic& finding : verification.diagnostics) note(finding);
            revision.report += printed(verification);
            is_sound = is_sound && verification.is_ok();
        }
        if (is_sound) manifest = manifest_of(assignment, toolchain, app.data);
        if (is_sound)
            manifest->is_lone_problem = !has_assignment_file(assignment) && assignment.tasks.size() == 1;
    } catch (const std::exception& error) {
        revision.report += error.what();
    }
    if (loaded) revision.report = loaded->as_uploaded(revision.report);
    return manifest;
}

}  // namespace

bool verify_next_upload(AppContext& app) {
    auto revision = next_to_verify(*app.data.reader());
    if (!revision) return false;
    try {
        if (const auto manifest = verify(app, *revision)) {
            app.data.write([&](Sql& sql) { accept_revision(sql, app.assignments, *revision, *manifest); });
            app.notify();
            return true;
        }
    } catch (const HttpError& error) {
        revision->report += std::string("\nerror: ") + error.what();
    }
    app.data.write([&](Sql& sql) { refuse_revision(sql, *revision); });
    return true;
}

void verify_uploads(AppContext& app) {
    app.repeat("verifying an upload", 60s, [&] { return verify_next_upload(app); });
}

}  // namespace judge::server
