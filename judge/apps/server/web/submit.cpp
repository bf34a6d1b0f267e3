#include <algorithm>

#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/auth.hpp"
#include "judge/apps/server/web/editor.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/engine/toolchain/notebook.hpp"

namespace judge::server {
namespace {

constexpr Bytes max_program_size = 1_MiB;
/// It holds its pictures.
constexpr Bytes max_notebook_size = 8_MiB;
constexpr Bytes max_outputs_size = 32_MiB;
constexpr Bytes max_input_size = 1_MiB;
constexpr Bytes max_idle_input_size = 64_KiB;
constexpr std::size_t max_files = 500;

[[noreturn]] void refuse_size(Bytes max) {
    throw HttpError(Status::too_large, tr("That is too large. The limit is {1}.", to_string(max)));
}

/// Collects the files of a form, and those inside its archives.
class UploadedFiles {
public:
    explicit UploadedFiles(Bytes max) : max_(max) {}

    std::vector<SourceFile> files;

    Bytes total() const { return total_; }

    void add(const Part& part) {
        const std::string name = os::readable_name(part.file_name);
        if (!os::is_archive_name(name)) return keep(os::escapes(name) ? os::name_of(name) : name, part.bytes);
        const os::Fd file = os::sealed_file(part.bytes);
        try {
            os::ArchiveReader archive(file);
            std::size_t entries = 0;
            while (const auto entry = archive.next()) {
                if (++entries > 20 * max_files) throw BadRequest(tr("There are too many files."));
                if (entry->kind != os::ArchiveReader::Entry::Kind::file || is_junk(entry->name)) continue;
                auto bytes = archive.contents(max_);
                if (!bytes) refuse_size(max_);
                keep(entry->name, std::move(*bytes));
            }
        } catch (const os::BadArchive& error) {
            throw BadRequest(tr("{1} cannot be opened: {2}", printable_line(name), error.reason));
        }
    }

    void keep(const std::string& given_name, std::string bytes) {
        const std::string name = os::resolve(".", given_name);
        const auto clashes = [&](const SourceFile& other) {
            return os::is_within(name, other.name) || os::is_within(other.name, name);
        };
        if (name.size() > 200 || name == "." || os::escapes(name) || printable_line(name) != name ||
            std::ranges::any_of(files, clashes))
            throw BadRequest(tr("The name {1} cannot be used, or is used twice.", in_quotes(name)));
        total_.count += bytes.size();
        if (total_ > max_) refuse_size(max_);
        if (files.size() == max_files) throw BadRequest(tr("There are too many files."));
        files.push_back({name, std::move(bytes)});
    }

private:
    static bool is_junk(const std::string& name) {
        return std::ranges::any_of(split(name, '/'), [](std::string_view segment) {
            return (segment.starts_with('.') && segment != "." && segment != "..") || segment == "__MACOSX" ||
                   toolchain::is_clutter(segment);
        });
    }

    Bytes max_;
    Bytes total_;
};

const LanguageChoice* choice_named(const TaskManifest& task, const std::string& name) {
    const auto found = std::ranges::find_if(task.languages, [&](const LanguageChoice& choice) {
        return choice.name == lower_case(name) || choice.title == name;
    });
    return found == task.languages.end() ? nullptr : &*found;
}

[[noreturn]] void refuse_language(const TaskManifest& task) {
    Strings titles;
    for (const LanguageChoice& choice : task.languages)
        titles.push_back(choice.title + " (" + choice.extensions.front() + ")");
    throw BadRequest(tr("This problem takes only: {1}", join(titles, ", ")));
}

/// The names of files outrank the list of languages, which a student who uploads may well have left alone.
const LanguageChoice& language_of(const TaskManifest& task, const std::vector<SourceFile>& files,
                                  const LanguageChoice* chosen) {
    const auto sources_for = [&](const LanguageChoice& choice) {
        std::size_t own = 0;
        std::size_t companions = 0;
        for (const SourceFile& file : files) {
            const std::string extension =
                os::extension_of(file.name.ends_with(".txt") ? os::stem_of(file.name) : file.name);
            own += contains(choice.extensions, extension) ? 1 : 0;
            companions += contains(choice.companions, extension) ? 1 : 0;
        }
        return own > 0 ? own + companions : 0;
    };
    const LanguageChoice* best = chosen != nullptr ? chosen : task.languages.data();
    for (const LanguageChoice& choice : task.languages)
        best = sources_for(choice) > sources_for(*best) ? &choice : best;
    const bool is_plain_text =
        files.size() == 1 && contains(Strings{"", ".txt"}, os::extension_of(files[0].name));
    if (sources_for(*best) == 0 && !(is_plain_text && chosen != nullptr)) refuse_language(task);
    return *best;
}

/// What can never be judged is refused here, where it costs no attempt. Returns the language.
std::string check_program(const TaskManifest& task, const std::vector<SourceFile>& files,
                          const LanguageChoice* chosen) {
    const LanguageChoice& choice = language_of(task, files, chosen);
    for (const SourceFile& file : files) {
        const std::string extension = os::extension_of(file.name);
        const auto is_its_language = [&](const LanguageChoice& one) {
            return contains(one.extensions, extension);
        };
        if (!is_its_language(choice) && !contains(choice.companions, extension) &&
            std::ranges::any_of(task.languages, is_its_language))
            throw BadRequest(
                tr("{1} is in another language than the other files. Send one program.", file.name));
    }
    const Languages only{{.name = choice.name,
                          .title = choice.title,
                          .extensions = choice.extensions,
                          .companions = choice.companions}};
    const toolchain::Sources sources = toolchain::identify(files, only, only.data(), "");
    if (sources.is_ready_executable())
        throw BadRequest(tr("{1} is {2}, not source code", files[0].name, tr("a compiled program")));
    if (!sources.defect.empty()) throw BadRequest(sources.defect);
    return choice.name;
}

/// Whether the names of source files do not tell all: it is a project, a notebook, or headers alone.
bool needs_its_problem(const TaskManifest& task, const Problem& problem,
                       const std::vector<SourceFile>& files) {
    const auto is_source = [&](const SourceFile& file) {
        return toolchain::language_by_name(*problem.languages, file.name) != nullptr;
    };
    const auto is_code = [&](const SourceFile& file) {
        const auto takes_it = [&](const LanguageChoice& one) {
            return contains(one.companions, os::extension_of(file.name));
        };
        return toolchain::is_notebook_name(file.name) || std::ranges::any_of(task.languages, takes_it);
    };
    return task_types::type_of(problem).capabilities().takes_projects ||
           (std::ranges::none_of(files, is_source) && std::ranges::any_of(files, is_code));
}

/// As `check_program`, by the problem's own way to take a submission.
std::string check_with_problem(const TaskManifest& task, const Problem& problem,
                               const std::vector<SourceFile>& files) {
    toolchain::Sources sources;
    try {
        sources = task_types::type_of(problem).accept(problem, files, "", "");
    } catch (const UserError&) {
        if (std::ranges::count_if(files, toolchain::is_notebook_name, &SourceFile::name) > 1)
            throw BadRequest(tr("Send only one notebook."));
        refuse_language(task);
    }
    if (!sources.defect.empty()) throw BadRequest(sources.defect);
    if (sources.language == nullptr || choice_named(task, sources.language->name) == nullptr)
        refuse_language(task);
    return sources.language->name;
}

std::shared_ptr<const Problem> problem_of(const RequestContext& context) {
    const auto loaded =
        context.app.cache.load(find_revision(context.sql, context.assignment->revision).value().files);
    return {loaded, &loaded->assignment.tasks[*context.task].problem};
}

void check_outputs(const RequestContext& context, const std::vector<SourceFile>& files) {
    const auto problem = problem_of(context);
    const UserMessage defect = task_types::type_of(*problem).accept(*problem, files, "", "").defect;
    if (!defect.empty()) throw BadRequest(defect);
}

/// The attempt that `smallest_of` names.
Submission attempt_with_smallest(const RequestContext& context) {
    const auto attempt = find_submission(context.sql, SubmissionId{context.count("smallest_of")});
    if (!attempt || !runnable_smallest(context, *attempt))
        throw BadRequest(tr("That attempt has no smallest failing input to run."));
    return *attempt;
}

/// It is kept even where it is not run, so that it stays in its box.
std::string own_input(const RequestContext& context, JobKind kind) {
    if (context.has("smallest_of"))
        return runnable_smallest(context, attempt_with_smallest(context)).value().input;
    std::string input =
        replace_all(decode_text(context.raw("input")).value_or(context.raw("input")), "\r\n", "\n");
    if (!input.empty() && !input.ends_with('\n')) input += '\n';
    if (kind != JobKind::own_input) return input.size() <= max_idle_input_size.count ? input : "";
    if (input.size() > max_input_size.count) refuse_size(max_input_size);
    const auto problem = problem_of(context);
    if (const UserMessage fault = task_types::type_of(*problem).check_input(*problem, input); !fault.empty())
        throw BadRequest(fault);
    return input;
}

JobKind kind_asked(const RequestContext& context) {
    const TaskManifest& task = context.task_manifest();
    const std::string asked = context.has("smallest_of") ? "input" : context.field("try");
    if (asked.empty()) return JobKind::attempt;
    if (!task.is_output_only && asked == "samples" && !task.samples.empty()) return JobKind::samples;
    if (!task.is_output_only && asked == "input" && task.runs_own_input) return JobKind::own_input;
    throw BadRequest(tr("This problem cannot be tried in that way."));
}

}  // namespace

Response submit_code(RequestContext& context) {
    if (!context.assignment) {
        if (!context.has("assignment") || !context.has("problem"))
            throw BadRequest("Name the 'assignment' and the 'problem'.");
        resolve(context, "assignment", context.field("assignment"));
        resolve(context, "task", context.field("problem"));
    }
    const JobKind kind = kind_asked(context);
    if (kind == JobKind::attempt) require_attempt_is_meant(context);
    if (!context.can(Permission::be_exempt) && !context.web.submissions.allows(id_text(context.user->id)))
        throw HttpError(Status::too_many,
                        tr("You are sending too often. Wait a few seconds; this was not submitted."));
    const TaskManifest& task = context.task_manifest();
    const LanguageChoice* chosen = choice_named(task, context.field("language"));
    const auto is_notebook = [](const Part* part) { return toolchain::is_notebook_name(part->file_name); };
    UploadedFiles uploaded(task.is_output_only                                 ? max_outputs_size
                           : std::ranges::any_of(context.files(), is_notebook) ? max_notebook_size
                                                                               : max_program_size);
    for (const Part* part : context.files()) uploaded.add(*part);
    if (context.files().empty() && !task.is_output_only && !trim(context.raw("source")).empty()) {
        if (context.field("language").empty()) throw BadRequest(tr("Choose the language of your code."));
        if (chosen == nullptr) refuse_language(task);
        uploaded.keep("solution" + chosen->extensions.front(),
                      replace_all(context.raw("source"), "\r\n", "\n"));
    }
    if (uploaded.files.empty() && context.has("smallest_of")) {
        const Submission attempt = attempt_with_smallest(context);
        uploaded.files = upload_of(context.sql, attempt.id).files;
        chosen = choice_named(task, attempt.language);
    }
    if (uploaded.files.empty())
        throw BadRequest(task.is_output_only ? tr("Choose your output files.")
                                             : tr("Paste your code, or choose a file."));

    if (task.is_output_only) check_outputs(context, uploaded.files);
    const auto problem = problem_of(context);
    const Submission submission{.task = task.id,
                                .kind = kind,
                                .language = task.is_output_only ? ""
                                            : needs_its_problem(task, *problem, uploaded.files)
                                                ? check_with_problem(task, *problem, uploaded.files)
                                                : check_program(task, uploaded.files, chosen),
                                .arrived = context.at};
    const Upload upload{std::move(uploaded.files), own_input(context, kind)};

    // The key covers what was sent: a page that is used again for other code has to count again.
    const std::string key = context.field("once") + context.request.header("idempotency-key");
    std::string once;
    if (!key.empty())
        once = key_of(key, context.assignment->id, task.id, kind, submission.language, upload.files,
                      upload.input)
                   .hex();
    context.app.data.require_space(std::max(max_program_size, uploaded.total()));
    const SubmissionId id = context.write([&](Sql& sql) {
        return submit(sql, context.assignment_in(sql), *context.user, submission, upload, once);
    });
    Response response = done(
        context, submission.is_attempt() ? path_of(id) : path_of(context.assignment->id, task.id) + "#result",
        {}, {{"id", id}});
    if (context.is_api()) response.status = Status::created;
    return response;
}

}  // namespace judge::server
