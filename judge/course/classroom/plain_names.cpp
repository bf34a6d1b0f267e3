#include <algorithm>

#include "judge/common/os/archive.hpp"
#include "judge/course/classroom/file_names.hpp"
#include "judge/course/classroom/path_info.hpp"
#include "judge/engine/toolchain/sources.hpp"

namespace judge::classroom {
namespace {

/// The steps of a path, as far as a person named them.
Strings own_steps(const DownloadedFile& file) {
    if (os::escapes(file.path)) return {};
    const auto views = split(file.is_in_clutter() ? file.clutter : file.path, '/');
    return {views.begin(), views.end()};
}

class PlainLayout {
public:
    PlainLayout(const Assignment& assignment, const Languages& languages, const Roster* roster)
        : assignment_(assignment), languages_(languages), roster_(roster) {}

    PathInfos read(const Download& download) {
        std::vector<Strings> paths;
        for (const DownloadedFile& file : download.files()) paths.push_back(own_steps(file));
        const std::size_t wrapper = unwrap(paths);
        find_sections(paths);
        PathInfos infos;
        for (const DownloadedFile& file : download.files())
            infos.push_back(info_of(file, paths[infos.size()], wrapper));
        read_labels(infos, assignment_, roster_);
        return infos;
    }

private:
    bool names_a_student(const std::string& step) const {
        return roster_ != nullptr ? !roster_->find_in(bare_name(step)).empty()
                                  : !long_numbers_in(step).empty();
    }

    /// Whether this is what one student's folder would hold, rather than a student.
    bool is_own_work(const std::string& step) const {
        const std::string name = lower_case(bare_name(step));
        return !names_a_student(step) &&
               (contains(split_words("main solution src index"), name) || !attempt_in(step + "/").empty() ||
                (!tasks_named_by(assignment_, step).empty() && owner_in_file_name(step) == bare_name(step)));
    }

    /// Removes the folders that hold everything, such as `week3/`, unless they are the one student's own.
    /// Returns the length of their path.
    std::size_t unwrap(std::vector<Strings>& paths) const {
        for (std::size_t length = 0;;) {
            std::set<std::string> tops;
            std::set<std::string> children;
            for (const Strings& steps : paths) {
                if (steps.size() > 1 && !is_clutter(steps[1])) children.insert(steps[1]);
                if (steps.size() > 1 || (steps.size() == 1 && !is_clutter(steps[0]) && may_be_work(steps[0])))
                    tops.insert(steps[0]);
            }
            if (tops.size() != 1 || children.empty()) return length;
            const std::string top = *tops.begin();
            const bool holds_students = std::ranges::count_if(children, [&](const std::string& step) {
                                            return names_a_student(step) && !contains(step, bare_name(top));
                                        }) > 1;
            const bool is_student =
                names_a_student(top) ||
                std::ranges::any_of(children, [&](const std::string& step) { return is_own_work(step); });
            if (is_student && !holds_students) return length;
            length += top.size() + 1;
            for (Strings& steps : paths)
                steps.erase(steps.begin(), steps.size() > 1 ? steps.begin() + 1 : steps.end());
        }
    }

    /// A folder that holds several students' numbers, and is none of them, is a section or one day's uploads.
    void find_sections(const std::vector<Strings>& paths) {
        std::map<std::string, std::set<std::string>> numbers_below;
        std::map<std::string, std::set<std::string>> tops_above;
        for (const Strings& steps : paths) {
            const std::size_t at = first_numbered(steps, 1);
            if (at == steps.size() || steps.empty()) continue;
            const std::string number = student_numbers_in(steps[at])[0];
            numbers_below[steps[0]].insert(number);
            tops_above[number].insert(steps[0]);
        }
        bool has_sections = false;
        for (auto& entry : numbers_below) {
            const std::string& top = entry.first;
            auto& numbers = entry.second;
            // A course's code is in everybody's folder.
            std::erase_if(numbers, [&](const std::string& number) {
                return tops_above[number].size() > 1 && (numbers_below.size() > 2 || numbers.size() == 1) &&
                       tops_above[number].size() * 2 > numbers_below.size();
            });
            const bool is_one_of_them = std::ranges::any_of(
                long_numbers_in(top), [&](const std::string& own) { return numbers.contains(own); });
            if (is_one_of_them || numbers.empty()) continue;
            if (numbers.size() > 1 || student_numbers_in(top).empty()) sections_.insert(top);
            has_sections |= numbers.size() > 1;
        }
        if (!has_sections) sections_.clear();
    }

    static std::size_t first_numbered(const Strings& steps, std::size_t from) {
        while (from < steps.size() && student_numbers_in(steps[from]).empty()) ++from;
        return from;
    }

    bool may_be_work(const std::string& name) const {
        return toolchain::language_by_name(languages_, name) != nullptr || os::is_archive_name(name);
    }

    /// `kim_paper.cpp` and `paper_kim.cpp` are kim's. The longest part that names no problem is the owner.
    std::string owner_in_file_name(const std::string& name) const {
        std::string stem = bare_name(name);
        const auto names_task = [&](const std::string& part) {
            return !tasks_named_by(assignment_, part + name.substr(stem.size())).empty();
        };
        std::string owner;
        for (std::size_t at = stem.find_first_of("_- "); at != stem.npos;
             at = stem.find_first_of("_- ", at + 1)) {
            const std::string before = stem.substr(0, at);
            const std::string after = stem.substr(at + 1);
            const bool is_position = std::ranges::all_of(after, is_digit);
            if (!is_position && names_task(after) && !names_task(before)) owner = before;
            if (owner.empty() && assignment_.find_task(before) && !names_task(after)) owner = after;
        }
        return owner.empty() ? stem : owner;
    }

    /// A folder for each problem, or for each section, may stand above the students.
    std::size_t owners_step(const Strings& steps) const {
        const std::size_t first = steps.size() > 1 && assignment_.find_task(steps[0]) ? 1 : 0;
        const auto named =
            std::ranges::find_if(steps, [&](const std::string& step) { return names_a_student(step); });
        const std::size_t numbered = first_numbered(steps, 1);
        if (sections_.contains(steps[0]) && numbered < steps.size()) return numbered;
        if (roster_ != nullptr && named != steps.end() && student_numbers_in(steps[first]).empty())
            return std::max<std::size_t>(first, named - steps.begin());
        return sections_.contains(steps[0]) && steps.size() > 1 ? 1 : first;
    }

    PathInfo info_of(const DownloadedFile& file, const Strings& steps, std::size_t wrapper) const {
        if (steps.empty()) return {};
        const std::size_t own = owners_step(steps);
        const bool is_file = own + 1 == steps.size();
        const bool is_archive = os::is_archive_name(steps[own]);
        if (is_file && (file.is_in_clutter() || (!may_be_work(steps[own]) && !names_a_student(steps[own]))))
            return {};
        const auto views = split(std::string_view(file.path).substr(wrapper), '/');
        Strings inner(views.begin(), views.end());
        const std::string label = is_file || is_archive ? owner_in_file_name(steps[own]) : steps[own];
        if (!is_file && !is_archive) inner.erase(inner.begin() + static_cast<std::ptrdiff_t>(own));
        const Strings above(steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(own) + 1);
        return {.owners = {{.id = label, .name = is_file || is_archive ? "" : label}},
                .label = label,
                .home = file.path.substr(0, wrapper) + join(above, "/"),
                .inner = join(inner, "/"),
                .attempt = attempt_in(join(inner, "/"))};
    }

    const Assignment& assignment_;
    const Languages& languages_;
    const Roster* roster_;
    std::set<std::string> sections_;
};

}  // namespace

PathInfos read_plain_names(const Download& download, const Assignment& assignment, const Languages& languages,
                           const Roster* roster) {
    return PlainLayout(assignment, languages, roster).read(download);
}

}  // namespace judge::classroom
