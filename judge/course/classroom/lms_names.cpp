#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/path_info.hpp"

namespace judge::classroom {
namespace {

/// `name` and `inner` are views into `path`. Some sites put the student number into the name.
PathInfo info_for(const std::string& path, std::string_view name, std::string_view inner) {
    const std::size_t end = path.find('/', name.data() - path.data());
    return {.owners = {{.name = std::string(name), .aliases = long_numbers_in(name)}},
            .home = path.substr(0, end),
            .inner = std::string(inner.empty() ? os::name_of(path) : inner)};
}

/// The number is a participant's, or a team's. The default team has none.
std::optional<PathInfo> read_moodle(const std::string& path) {
    static const Regex name(R"((?:\A|/)([^/]*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_?/|_|\z)(.*))");
    const auto match = name.find(path);
    if (!match) return std::nullopt;
    PathInfo info = info_for(path, match->at(1), match->at(4));
    Person& owner = info.owners[0];
    owner.id = owner.participant = match->at(2).empty() ? owner.name : match->at(2);
    if (owner.name == "Participant" || owner.name == "참가자") owner.name.clear();  // blind marking
    return info;
}

/// The word `attempt` is translated, so only the time is relied on.
std::optional<PathInfo> read_blackboard(const std::string& path, const std::string& time_zone) {
    static const Regex name(R"((?:\A|/)([^/]+)_[^_/]+_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt)\z)");
    const auto match = name.find(path);
    if (!match || !contains(match->at(1), "_")) return std::nullopt;
    const std::string time = std::string(match->at(2)) + " " + replace_all(match->at(3), "-", ":");
    PathInfo info{.owners = {{.id = std::string(match->at(1))}},
                  .home = path.substr(0, path.find('/', match->at(1).data() - path.data())),
                  .inner = std::string(match->at(4)),
                  .attempt = time,
                  .is_bookkeeping = match->at(4).empty()};
    for (const std::string& zone : {time_zone, std::string()}) {
        try {
            if (!info.arrived) info.arrived = parse_date_time(time, zone);
        } catch (const std::invalid_argument&) {
            continue;  // a clock change leaves it as doubtful as a time with no zone
        }
    }
    return info;
}

/// Titles and user names may both hold underscores. The title is what all the names start with.
void finish_blackboard(const Download& download, PathInfos& infos) {
    static const Regex receipt_name(R"(\A[^:\n]+:\s*(.+?)\s*\((.+)\)$)");
    static const Regex typed_answer(
        R"(^Submission Field:\s*+(?!There is no student submission text|Comments:)\S)");
    std::optional<std::string> title;
    for (const PathInfo& info : infos) {
        if (info.owners.empty()) continue;
        const std::string& both = info.owners[0].id;
        if (!title) title = both;
        title->erase(std::mismatch(title->begin(), title->end(), both.begin(), both.end()).first,
                     title->end());
    }
    std::size_t cut = title->rfind('_') + 1;
    std::map<std::string, std::string> names;
    for (std::size_t index = 0; index < infos.size(); ++index) {
        const std::string receipt = infos[index].is_bookkeeping
                                        ? decode_text(download.read(download.files()[index])).value_or("")
                                        : "";
        if (typed_answer.find(receipt)) {
            infos[index].is_bookkeeping = false;
            infos[index].inner = "text.html";  // as Canvas names the same
        }
        const auto match = receipt_name.find(receipt);
        if (!match || !infos[index].owners[0].id.ends_with("_" + std::string(match->at(2)))) continue;
        cut = infos[index].owners[0].id.size() - match->at(2).size();
        names[std::string(match->at(2))] = match->at(1);
    }
    for (PathInfo& info : infos) {
        for (Person& owner : info.owners) owner.name = names[owner.id.erase(0, cut)];
    }
}

const Regex& canvas_name() {
    static const Regex name(
        R"((?:\A|/)(?:(LATE|late)_(?=anon_))?([^/A-Z]*?[^/\dA-Z_][^/A-Z]*?)(?:_(LATE|late))?_(\d+|(?<=anon_)\w{5})_(?:(\d+)_(.+)|((?:text|link)\.html))\z)");
    return name;
}

std::optional<PathInfo> read_canvas(const std::string& path) {
    const auto match = canvas_name().find(path);
    if (!match) return std::nullopt;
    PathInfo info = info_for(path, match->at(2), match->at(6).empty() ? match->at(7) : match->at(6));
    Person& owner = info.owners[0];
    owner.id = match->at(4);
    // An anonymous id belongs to no list.
    owner.canvas_id = owner.name == "anon" ? "anonymous " + owner.id : owner.id;
    info.is_marked_late = !match->at(1).empty() || !match->at(3).empty();
    info.may_be_renamed = true;
    return info;
}

/// A teacher's own `kim_3_1_sum.c` has the same shape. But in Canvas no number belongs to two people, and
/// no name to many.
bool is_really_canvas(const Download& download) {
    std::map<std::string_view, std::set<std::string_view>> names_of;
    std::set<std::string_view> names;
    for (const DownloadedFile& file : download.files()) {
        const auto match = canvas_name().find(file.path);
        if (!match || match->at(5).empty()) continue;
        names_of[match->at(4)].insert(match->at(2));
        names.insert(match->at(2));
    }
    return std::ranges::all_of(names_of, [](const auto& entry) { return entry.second.size() == 1; }) &&
           (names.contains("anon") || names_of.size() <= 2 * names.size() + 1);
}

/// Empty unless at least half of the files have such names.
template <class Read>
std::optional<PathInfos> read_all(const Download& download, const Read& read) {
    PathInfos infos;
    std::ptrdiff_t majority = 0;
    bool has_any = false;
    for (const DownloadedFile& file : download.files()) {
        // `._NAME` is what macOS leaves beside NAME.
        const auto info = os::name_of(file.path).starts_with("._") ? std::nullopt : read(file.path);
        majority += info ? 1 : file.is_in_clutter() ? 0 : -1;
        has_any |= info.has_value();
        infos.push_back(info.value_or(PathInfo()));
    }
    return has_any && majority >= 0 ? std::optional(std::move(infos)) : std::nullopt;
}

}  // namespace

std::optional<PathInfos> read_lms_names(const Download& download, const std::string& time_zone,
                                        std::string& layout) {
    layout = "Gradescope";
    if (auto infos = read_gradescope_export(download, time_zone)) return infos;
    layout = "Moodle";
    if (auto infos = read_all(download, read_moodle)) return infos;
    layout = "Blackboard";
    if (auto infos =
            read_all(download, [&](const std::string& path) { return read_blackboard(path, time_zone); })) {
        finish_blackboard(download, *infos);
        return infos;
    }
    layout = "Canvas";
    return is_really_canvas(download) ? read_all(download, read_canvas) : std::nullopt;
}

}  // namespace judge::classroom
