#include <algorithm>

#include "judge/apps/server/db/revisions.hpp"
#include "judge/apps/server/web/arguments.hpp"
#include "judge/apps/server/web/editor.hpp"
#include "judge/apps/server/web/gate.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/evaluate/entry.hpp"
#include "judge/engine/toolchain/file_kinds.hpp"

namespace judge::server {
namespace {

using toolchain::SourceFile;

constexpr Bytes largest_program = 1_MiB;
constexpr Bytes largest_outputs = 32_MiB;
constexpr Bytes largest_input = 1_MiB;
constexpr Bytes largest_idle_input = 64_KiB;
constexpr std::size_t most_files = 500;

[[noreturn]] void refuse(const std::string& words) { throw Refusal(Status::bad_request, words); }

[[noreturn]] void refuse_size(Bytes most) {
    throw Refusal(Status::too_large, "That is too large. The limit is " + to_string(most) + ".");
}

/// Gathers the files of a form, and those inside its archives.
class Gathering {
public:
    explicit Gathering(Bytes most) : most_(most) {}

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
                if (++entries > 20 * most_files) refuse("There are too many files.");
                if (entry->kind != os::ArchiveReader::Entry::Kind::file || is_litter(entry->name)) continue;
                auto bytes = archive.contents(most_);
                if (!bytes) refuse_size(most_);
                keep(entry->name, std::move(*bytes));
            }
        } catch (const os::BadArchive& error) {
            refuse(printable_line(name) + " cannot be opened: " + error.what());
        }
    }

    void keep(const std::string& given_name, std::string bytes) {
        const std::string name = os::resolve(".", given_name);
        const auto clashes = [&](const SourceFile& other) {
            return os::is_within(name, other.name) || os::is_within(other.name, name);
        };
        if (name.size() > 200 || name == "." || os::escapes(name) || printable_line(name) != name ||
            std::ranges::any_of(files, clashes))
            refuse("The name " + in_quotes(name) + " cannot be used, or is used twice.");
        total_.count += bytes.size();
        if (total_ > most_) refuse_size(most_);
        if (files.size() == most_files) refuse("There are too many files.");
        files.push_back({name, std::move(bytes)});
    }

private:
    static bool is_litter(const std::string& name) {
        return std::ranges::any_of(split(name, '/'), [](std::string_view step) {
            return (step.starts_with('.') && step != "." && step != "..") || step == "__MACOSX" ||
                   toolchain::is_clutter(step);
        });
    }

    Bytes most_;
    Bytes total_;
};

const LanguageChoice* choice_named(const TaskOutline& task, const std::string& name) {
    const auto found = std::ranges::find_if(task.languages, [&](const LanguageChoice& choice) {
        return choice.name == lower_case(name) || choice.title == name;
    });
    return found == task.languages.end() ? nullptr : &*found;
}

[[noreturn]] void refuse_language(const TaskOutline& task) {
    Strings titles;
    for (const LanguageChoice& choice : task.languages)
        titles.push_back(choice.title + " (" + choice.extensions.front() + ")");
    refuse("This problem takes only: " + join(titles, ", "));
}

/// The names of files outrank the list of languages, which a student who uploads may well have left alone.
const LanguageChoice& language_of(const TaskOutline& task, const std::vector<SourceFile>& files,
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
std::string check_program(const TaskOutline& task, const std::vector<SourceFile>& files,
                          const LanguageChoice* chosen) {
    const LanguageChoice& choice = language_of(task, files, chosen);
    for (const SourceFile& file : files) {
        const std::string extension = os::extension_of(file.name);
        const auto is_its_language = [&](const LanguageChoice& one) {
            return contains(one.extensions, extension);
        };
        if (!is_its_language(choice) && !contains(choice.companions, extension) &&
            std::ranges::any_of(task.languages, is_its_language))
            refuse(file.name + " is in another language than the other files. Send one program.");
    }
    const Languages only{{.name = choice.name,
                          .title = choice.title,
                          .extensions = choice.extensions,
                          .companions = choice.companions}};
    const toolchain::Sources sources = toolchain::identify(files, only, only.data(), "");
    if (sources.is_ready_executable()) refuse(files[0].name + " is a compiled program, not source code");
    if (!sources.defect.empty()) refuse(sources.defect);
    return choice.name;
}

std::shared_ptr<const Problem> problem_of(const Visit& visit) {
    const auto loaded =
        visit.site.backstage.shelf.load(find_revision(visit.sql, visit.posting->revision).value().files);
    return {loaded, &loaded->assignment.tasks[*visit.task].problem};
}

void check_outputs(const Visit& visit, const std::vector<SourceFile>& files) {
    const std::string defect = evaluate::sort_outputs(*problem_of(visit), files, "").defect;
    if (!defect.empty()) refuse(defect);
}

/// It is kept even where it is not run, so that it stays in its box.
std::string own_input(const Visit& visit, JobKind kind) {
    std::string input =
        replace_all(decode_text(visit.raw("input")).value_or(visit.raw("input")), "\r\n", "\n");
    if (!input.empty() && !input.ends_with('\n')) input += '\n';
    if (kind != JobKind::own_input) return input.size() <= largest_idle_input.count ? input : "";
    if (input.size() > largest_input.count) refuse_size(largest_input);
    if (visit.task_outline().is_function()) require_arguments(problem_of(visit)->function.value(), input);
    return input;
}

JobKind kind_asked(const Visit& visit) {
    const TaskOutline& task = visit.task_outline();
    const std::string asked = visit.field("try");
    if (asked.empty()) return JobKind::attempt;
    if (!task.is_output_only && asked == "samples" && !task.samples.empty()) return JobKind::samples;
    if (!task.is_output_only && asked == "input" && task.runs_alone) return JobKind::own_input;
    refuse("This problem cannot be tried in that way.");
}

}  // namespace

Response hand_in(Visit& visit) {
    if (!visit.posting) {
        if (!visit.has("assignment") || !visit.has("problem"))
            refuse("Name the 'assignment' and the 'problem'.");
        resolve(visit, "assignment", visit.field("assignment"));
        resolve(visit, "task", visit.field("problem"));
    }
    const JobKind kind = kind_asked(visit);
    if (kind == JobKind::attempt) require_attempt_is_meant(visit);
    if (!visit.user->is_staff() && !visit.site.submissions.allows(id_text(visit.user->id)))
        throw Refusal(Status::too_many,
                      "You are sending too often. Wait a few seconds; this was not submitted.");
    const TaskOutline& task = visit.task_outline();
    const LanguageChoice* chosen = choice_named(task, visit.field("language"));
    Gathering gathering(task.is_output_only ? largest_outputs : largest_program);
    for (const Part* part : visit.files()) gathering.add(*part);
    if (visit.files().empty() && !task.is_output_only && !trim(visit.raw("source")).empty()) {
        if (visit.field("language").empty()) refuse("Choose the language of your code.");
        if (chosen == nullptr) refuse_language(task);
        gathering.keep("solution" + chosen->extensions.front(),
                       replace_all(visit.raw("source"), "\r\n", "\n"));
    }
    if (gathering.files.empty())
        refuse(task.is_output_only ? "Choose your output files." : "Paste your code, or choose a file.");

    if (task.is_output_only) check_outputs(visit, gathering.files);
    const Submission submission{
        .task = task.id,
        .kind = kind,
        .language = task.is_output_only ? "" : check_program(task, gathering.files, chosen),
        .arrived = visit.at};
    const Upload upload{std::move(gathering.files), own_input(visit, kind)};

    // The key covers what was sent: a page that is used again for other code has to count again.
    const std::string key = visit.field("once") + visit.request.header("idempotency-key");
    const std::string once = key.empty() ? ""
                                         : key_of(key, visit.posting->id, task.id, submission.kind,
                                                  submission.language, upload.files, upload.input)
                                               .hex();
    visit.site.backstage.course.require_room(std::max(largest_program, gathering.total()));
    SubmissionId id{};
    visit.write(
        [&](Sql& sql) { id = submit(sql, visit.posting_in(sql), *visit.user, submission, upload, once); });
    Response response =
        done(visit, submission.is_attempt() ? path_of(id) : path_of(visit.posting->id, task.id) + "#result",
             "", {{"id", id}});
    if (visit.is_api()) response.status = Status::created;
    return response;
}

}  // namespace judge::server
