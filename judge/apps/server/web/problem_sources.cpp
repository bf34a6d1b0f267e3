#include "judge/apps/server/web/problem_sources.hpp"

#include <algorithm>

#include "judge/apps/server/db/working_copies.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/authoring/scaffold.hpp"
#include "judge/engine/task_types/registry.hpp"
#include "judge/problem/formats/load_problem.hpp"
#include "judge/problem/formats/yaml.hpp"
#include "judge/problem/statement/files.hpp"
#include "judge/problem/statement/title.hpp"

namespace judge::server {
namespace {

std::vector<std::pair<std::string, UserMessage>> described_kinds() {
    std::vector<std::pair<std::string, UserMessage>> kinds{
        {"standard", tr("Reads input and prints output; tests are drawn at random")},
        {"written", tr("Reads input and prints output; you write the tests")},
        {"function", tr("A function")},
        {"code", tr("Tests that are lines of code")},
        {"suite", tr("Your own test suite")},
        {"class", tr("A class")},
        {"project", tr("A program with arguments and files")},
        {"sql", tr("An SQL query")},
        {"checker", tr("Several right answers, with a checker")},
        {"interactive", tr("Interactive")},
        {"generator", tr("Tests from a generator program")},
        {"files", tr("Reads and writes named files")},
        {"library", tr("A function that your own program calls")},
        {"multi-pass", tr("Runs twice on each test")},
        {"output-only", tr("Students hand in outputs")},
        {"coderunner", tr("A CodeRunner question from Moodle")}};
    for (const std::string& kind : authoring::scaffold_kinds()) {
        if (std::ranges::none_of(kinds, [&](const auto& known) { return known.first == kind; }))
            kinds.emplace_back(kind, kind);
    }
    return kinds;
}

/// Titles by id.
const std::map<std::string, std::string>& bundled_titles() {
    static const auto titles = [] {
        std::map<std::string, std::string> found;
        for (const std::string& path : os::expand(formats::bundled_folder(), "*.yaml")) {
            Diagnostics ignored;
            const formats::Node root = formats::read_yaml(path, ignored);
            found[os::stem_of(path)] = root.find("title") != nullptr ? root.find("title")->text : "";
        }
        return found;
    }();
    return titles;
}

void copy_folder(CopiedProblem& problem, const std::string& folder, const std::string& below,
                 const std::function<bool(const std::string&)>& is_wanted = nullptr) {
    Bytes total;
    for (const auto& [name, size] : sizes_of_files(folder)) {
        if (contains(name, "__pycache__") || (is_wanted && !is_wanted(folder + "/" + name))) continue;
        if (total.count += size.count; total > max_edited_size)
            throw HttpError(Status::too_large,
                            tr("This problem is larger than {1}. Download its files, and upload them with "
                               "the assignment's.",
                               to_string(max_edited_size)));
        problem.files.push_back(
            {problem.id + "/" + below + name, os::read_user_file(folder + "/" + name, max_edited_size)});
    }
}

CopiedProblem new_problem(const RequestContext& context, const std::string& kind) {
    CopiedProblem problem{context.field("id", 100)};
    if (problem.id.empty()) problem.id = "problem-1";
    if (!Regex(R"(\A(?:\w|[^\x00-\x7f])(?:[\w-]|[^\x00-\x7f])*\z)").find(problem.id) ||
        printable_line(problem.id) != problem.id)
        throw BadRequest(tr("A short name can have only letters, digits, '-' and '_'."));
    const os::TemporaryFolder folder(context.executor().sandbox().private_folder() + "/new-");
    authoring::scaffold_problem(folder.path() + "/" + problem.id, kind);
    // Only the teacher's own language, or the template's other statement would stay for some students.
    const std::string unwanted = context.translate.translates() ? "/problem.md" : "/problem.ko.md";
    copy_folder(problem, folder.path() + "/" + problem.id, "",
                [&](const std::string& path) { return !path.ends_with(unwanted); });
    problem.entry = problem.id + "/problem.yaml";
    return problem;
}

/// Its programs move from the trees beside `problems` into its own folder.
CopiedProblem bundled_problem(const std::string& id) {
    if (!bundled_titles().contains(id)) throw BadRequest(tr("There is no such problem."));
    CopiedProblem problem{id, {}, id + "/" + id + ".yaml"};
    const std::string folder = formats::bundled_folder();
    copy_folder(problem, folder, "",
                [&](const std::string& path) { return path.starts_with(folder + "/" + id + "."); });
    for (const std::string tree : {"reference", "generators"}) {
        const std::string own = "../" + tree + "/" + id;
        for (SourceFile& file : problem.files) {
            if (file.name == problem.entry) file.bytes = replace_all(file.bytes, own, tree);
        }
        if (os::is_folder(folder + "/" + own)) copy_folder(problem, folder + "/" + own, tree + "/");
    }
    return problem;
}

Strings named_paths(const Problem& problem) {
    Strings paths = problem.secret_paths();
    for (const Statement& one : problem.statements) {
        paths.push_back(one.path);
        for (const Attachment& picture : statement::read_statement(problem, one).pictures)
            paths.push_back(picture.path);
    }
    for (const Attachment& attachment : problem.attachments) paths.push_back(attachment.path);
    for (const IncludedFiles& included : problem.included_files)
        std::ranges::copy(included.paths, std::back_inserter(paths));
    std::ranges::transform(paths, paths.begin(), os::real_path);
    return paths;
}

/// A program can import files that no YAML names. So all is copied from the folder that holds the problem,
/// except what is known to be the assignment's own or another problem's.
void copy_from_assignment(CopiedProblem& copied, const classroom::Assignment& assignment, std::size_t task,
                          const std::string& upload) {
    const Problem& problem = assignment.tasks[task].problem;
    const std::string path = os::real_path(problem.path);
    const Strings own = named_paths(problem);
    std::string folder = os::parent_of(path);
    for (const std::string& one : own) {
        while (!os::is_within(one, folder)) folder = os::parent_of(folder);
    }
    if (!os::is_within(folder, upload))
        throw Conflict(tr("This problem names files outside its upload, so it cannot be copied."));
    Strings others;
    for (const std::string& one : {assignment.path, assignment.roster, assignment.times}) {
        if (!one.empty()) others.push_back(os::real_path(one));
    }
    for (const classroom::Task& other : assignment.tasks)
        std::ranges::copy(named_paths(other.problem), std::back_inserter(others));
    copy_folder(copied, folder, "", [&](const std::string& file) {
        // The closest path that is named decides.
        const auto closeness = [&](const Strings& named) {
            std::size_t longest = 0;
            for (const std::string& one : named)
                longest = os::is_within(file, one) ? std::max(longest, one.size()) : longest;
            return longest;
        };
        return closeness(own) >= closeness(others);
    });
    copied.entry = copied.id + path.substr(folder.size());
    if (formats::implied_problems(path, task_types::readers()).size() > 1) copied.entry += "#" + problem.id;
}

/// Newest first.
std::vector<CourseId> taught_courses(const RequestContext& context) {
    std::vector<CourseId> courses;
    for (const User& member : context.memberships) {
        if (can(member, Permission::manage_assignments)) courses.insert(courses.begin(), member.course);
    }
    return courses;
}

CopiedProblem earlier_problem(const RequestContext& context, std::string_view number, const std::string& id) {
    const auto earlier =
        context.assignments().find(context.sql, AssignmentId{parse_integer(number).value_or(0)});
    const auto task = earlier && !earlier->is_trial() && contains(taught_courses(context), earlier->course)
                          ? earlier->manifest->find_task(id)
                          : std::nullopt;
    if (!task) throw BadRequest(tr("There is no such problem."));
    const auto loaded = context.app.cache.load(find_revision(context.sql, earlier->revision).value().files);
    const Problem& problem = loaded->assignment.tasks[*task].problem;
    CopiedProblem copied{id};
    if (os::is_within(os::real_path(problem.path), os::real_path(formats::bundled_folder()))) {
        copied = bundled_problem(problem.id);
    } else if (!problem.whole_folder.empty()) {
        copy_folder(copied, problem.whole_folder, "");
        const bool has_yaml = contains(copied.files, id + "/problem.yaml", &SourceFile::name);
        copied.entry = has_yaml ? id + "/problem.yaml" : id;
    } else {
        copy_from_assignment(copied, loaded->assignment, *task, os::real_path(loaded->folder->path()));
    }
    copied.points = earlier->manifest->tasks[*task].points;
    return copied;
}

}  // namespace

void show_problem_sources(const RequestContext& context, const TemplateContext& page) {
    const TemplateContext fields = page.include("SOURCES", "problem-sources.html");
    fields.set("ID", context.raw("id"));
    const auto offer = [&](const TemplateContext& group, const std::string& source,
                           const std::string& label) {
        group.add("CHOICES")
            .set("SOURCE", source)
            .set("LABEL", label)
            .show_if(source == context.raw("source"), "CHOSEN");
    };
    const TemplateContext kinds = fields.add("GROUPS").set("GROUP", context.translate("A new problem"));
    for (const auto& [kind, words] : described_kinds()) offer(kinds, "new:" + kind, context.translate(words));
    std::vector<CourseAssignment> assignments;
    for (const CourseId course : taught_courses(context))
        std::ranges::move(context.assignments().all(context.sql, course), std::back_inserter(assignments));
    for (const CourseAssignment& earlier : assignments) {
        if (!earlier.is_ready() || (context.assignment && context.assignment->id == earlier.id)) continue;
        UserMessage origin = title_of(*earlier.manifest, context.language);
        if (earlier.course != context.course->id)
            origin = tr("{1}: {2}", find_course(context.sql, earlier.course).value().name(), origin);
        const TemplateContext group =
            fields.add("GROUPS").set("GROUP", context.translate("From {1}", origin));
        for (const TaskManifest& task : earlier.manifest->tasks)
            offer(group, "earlier:" + id_text(earlier.id) + ":" + task.id, title_of(task, context.language));
    }
    const TemplateContext bundled = fields.add("GROUPS").set("GROUP", context.translate("Bundled problems"));
    for (const auto& [id, title] : bundled_titles()) {
        const auto korean = context.translate.translates()
                                ? os::try_read(formats::bundled_folder() + "/" + id + ".ko.md")
                                : std::nullopt;
        offer(bundled, "bundled:" + id, korean ? statement::korean_title(title, ".md", *korean) : title);
    }
}

CopiedProblem copy_chosen_problem(RequestContext& context) {
    const std::string source = context.field("source");
    const std::string rest = source.substr(source.find(':') + 1);
    if (source.starts_with("new:")) return new_problem(context, rest);
    if (source.starts_with("bundled:")) return bundled_problem(rest);
    if (source.starts_with("earlier:"))
        return earlier_problem(context, rest.substr(0, rest.find(':')), rest.substr(rest.find(':') + 1));
    throw BadRequest("'source' has to be new:KIND, bundled:ID or earlier:ASSIGNMENT:ID.");
}

}  // namespace judge::server
