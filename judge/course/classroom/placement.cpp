#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/path_info.hpp"

namespace judge::classroom {
namespace {

void apply(const std::vector<const Placement*>& placements, const std::string& path, PathInfo& info) {
    std::vector<Person> owners;
    std::vector<std::size_t> tasks;
    info.is_ignored = false;
    for (const Placement* placement : placements) {
        if (!placement->student.empty() && std::ranges::count(owners, placement->student, &Person::id) == 0)
            owners.push_back({placement->student, placement->student});
        if (placement->task && !contains(tasks, *placement->task)) tasks.push_back(*placement->task);
        info.is_ignored |= placement->is_ignored;
    }
    if (!tasks.empty()) info.placed = std::move(tasks);
    if (owners.empty()) return;
    info.owners = std::move(owners);
    info.has_placed_owners = true;
    info.label.clear();
    info.note.clear();
    if (info.inner.empty()) info.inner = os::name_of(path);
}

}  // namespace

void apply_placements(const Download& download, const Assignment& assignment, PathInfos& infos,
                      Diagnostics& warnings) {
    std::map<std::string, std::vector<const Placement*>, std::less<>> by_path;
    for (const Placement& placement : assignment.placements)
        by_path[os::readable_name(placement.path)].push_back(&placement);
    std::set<const Placement*> used;
    for (std::size_t index = 0; index < infos.size() && !by_path.empty(); ++index) {
        const std::string& path = download.files()[index].path;
        for (const std::string_view step : split(path, '/')) {
            const auto found = by_path.find(std::string_view(path.data(), step.data() + step.size()));
            if (found == by_path.end()) continue;
            used.insert(found->second.begin(), found->second.end());
            apply(found->second, path, infos[index]);
        }
    }
    for (const Placement& placement : assignment.placements) {
        if (!used.contains(&placement))
            warnings.push_back({placement.location,
                                "the download has no file " + in_quotes(placement.path, 200),
                                "copy the path from the report", Severity::warning});
    }
}

std::string place_line(const std::string& path, const std::string& key, const std::string& value) {
    return "- {file: " + json_string(path) + ", " + key + ": " + json_string(value) + "}";
}

std::string ignore_line(const std::string& path) {
    return "- {file: " + json_string(path) + ", ignore: true}";
}

}  // namespace judge::classroom
