#include <algorithm>
#include <map>
#include <set>

#include "judge/base/pattern.hpp"
#include "judge/classroom/claims.hpp"
#include "judge/formats/reader.hpp"
#include "judge/os/paths.hpp"

namespace judge::classroom {
namespace {

using Reading = std::optional<Claim>;

Reading read_moodle(const std::string& path) {
    static const Pattern name(R"((?:\A|/)([^/]*?)_(\d+)_assignsubmission_([a-z]+)(?:_?/|_|\z)(.*))");
    const auto match = name.find(path);
    if (!match) return std::nullopt;
    const std::string number(match->at(2));
    return Claim{.owners = {{.id = number, .name = std::string(match->at(1)), .participant = number}},
                 .inner = std::string(match->at(4))};
}

/// The word `attempt` is translated, so only the time is relied on.
Reading read_blackboard(const std::string& path, const std::string& time_zone) {
    static const Pattern name(
        R"((?:\A|/)([^/]+)_[^_/]+_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d)(?:_(.+)|\.txt)\z)");
    const auto match = name.find(path);
    if (!match || !contains(match->at(1), "_")) return std::nullopt;
    const std::string time = std::string(match->at(2)) + " " + replace_all(match->at(3), "-", ":");
    Claim claim{.owners = {{.id = std::string(match->at(1))}},
                .inner = std::string(match->at(4)),
                .attempt = time,
                .is_bookkeeping = match->at(4).empty()};
    for (const std::string& zone : {time_zone, std::string()}) {
        try {
            if (!claim.arrived) claim.arrived = parse_moment(time, zone);
        } catch (const std::invalid_argument&) {
            continue;  // a clock change leaves it as doubtful as a time with no zone
        }
    }
    return claim;
}

/// Titles and user names may both hold underscores. The title is what all the names start with.
void finish_blackboard(const Download& download, Claims& claims) {
    static const Pattern receipt_name(R"(\A[^:\n]+:\s*(.+?)\s*\((.+)\)$)");
    std::optional<std::string> title;
    for (const Claim& claim : claims) {
        if (claim.owners.empty()) continue;
        const std::string& both = claim.owners[0].id;
        if (!title) title = both;
        title->erase(std::mismatch(title->begin(), title->end(), both.begin(), both.end()).first,
                     title->end());
    }
    std::size_t cut = title->rfind('_') + 1;
    std::map<std::string, std::string> names;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const std::string receipt = claims[index].is_bookkeeping
                                        ? decode_text(download.read(download.files()[index])).value_or("")
                                        : "";
        const auto match = receipt_name.find(receipt);
        if (!match || !claims[index].owners[0].id.ends_with("_" + std::string(match->at(2)))) continue;
        cut = claims[index].owners[0].id.size() - match->at(2).size();
        names[std::string(match->at(2))] = match->at(1);
    }
    for (Claim& claim : claims) {
        for (Person& owner : claim.owners) owner.name = names[owner.id.erase(0, cut)];
    }
}

const Pattern& canvas_name() {
    static const Pattern name(
        R"((?:\A|/)(?:(LATE|late)_(?=anon_))?([^/\dA-Z][^/A-Z]*?)(?:_(LATE|late))?_(\d+|(?<=anon_)\w{5})_(?:(\d+)_(.+)|((?:text|link)\.html))\z)");
    return name;
}

Reading read_canvas(const std::string& path) {
    const auto match = canvas_name().find(path);
    if (!match) return std::nullopt;
    return Claim{.owners = {{.id = std::string(match->at(4)), .name = std::string(match->at(2))}},
                 .inner = std::string(match->at(6)).append(match->at(7)),
                 .is_marked_late = !match->at(1).empty() || !match->at(3).empty()};
}

/// A teacher's own `kim_3_1_sum.c` has the same shape, but in Canvas no number belongs to two people.
bool is_really_canvas(const Download& download) {
    std::map<std::string_view, std::set<std::string_view>> owners;
    for (const DownloadedFile& file : download.files()) {
        if (const auto match = canvas_name().find(file.path); match && !match->at(5).empty())
            owners[match->at(4)].insert(match->at(2));
    }
    return std::ranges::all_of(owners, [](const auto& entry) { return entry.second.size() == 1; });
}

std::optional<Claims> read_gradescope(const Download& download, const std::string& time_zone) {
    const auto& files = download.files();
    const auto metadata = std::ranges::find_if(files, [](const DownloadedFile& file) {
        return os::name_of(file.path) == "submission_metadata.yml";
    });
    if (metadata == files.end()) return std::nullopt;
    if (metadata->kind == DownloadedFile::Kind::refused)
        throw Mistake({metadata->path}, metadata->refusal, "export fewer submissions at a time");
    formats::Reader reader(metadata->path);
    const formats::Node root = formats::parse_yaml(download.read(*metadata), metadata->path, reader.faults);
    const auto text = [](const formats::Node& map, const char* key) {
        return map.find(key) != nullptr ? map.find(key)->text : "";
    };
    std::map<std::string, Claim, std::less<>> by_folder;
    for (const formats::Node& entry : root.items) {
        Claim& claim = by_folder[entry.key];
        for (const formats::Node& one : formats::Reader::list(entry.find(":submitters"))) {
            const std::string email = text(one, ":email");
            claim.owners.push_back(
                {text(one, ":sid").empty() ? email : text(one, ":sid"), text(one, ":name"), {email}});
        }
        try {
            claim.arrived = parse_moment(text(entry, ":created_at"), time_zone);
            claim.attempt = std::to_string(claim.arrived->utc.time_since_epoch().count());
        } catch (const std::invalid_argument& error) {
            reader.fault(entry.key_location, "the time of " + entry.key + " cannot be read", error.what());
        }
    }
    reader.finish();
    const std::size_t top = metadata->path.rfind('/') + 1;
    Claims claims;
    for (const DownloadedFile& file : files) {
        const std::string_view below = std::string_view(file.path).substr(std::min(top, file.path.size()));
        const auto known = by_folder.find(below.substr(0, below.find('/')));
        Claim& claim = claims.emplace_back(known != by_folder.end() ? known->second : Claim());
        claim.inner = below.substr(below.find('/') + 1);
        claim.is_bookkeeping = &file == &*metadata;
    }
    return claims;
}

/// Empty unless at least half of the files have such names.
template <class Read>
std::optional<Claims> read_all(const Download& download, const Read& read) {
    Claims claims;
    std::ptrdiff_t lead = 0;
    bool has_any = false;
    for (const DownloadedFile& file : download.files()) {
        const bool is_clutter = file.kind == DownloadedFile::Kind::clutter;
        const Reading reading = is_clutter ? std::nullopt : read(file.path);
        lead += reading ? 1 : is_clutter ? 0 : -1;
        has_any |= reading.has_value();
        claims.push_back(reading.value_or(Claim()));
    }
    return has_any && lead >= 0 ? std::optional(std::move(claims)) : std::nullopt;
}

}  // namespace

std::optional<Claims> read_lms_names(const Download& download, const std::string& time_zone,
                                     std::string& layout) {
    layout = "Gradescope";
    if (auto claims = read_gradescope(download, time_zone)) return claims;
    layout = "Moodle";
    if (auto claims = read_all(download, read_moodle)) return claims;
    layout = "Blackboard";
    if (auto claims =
            read_all(download, [&](const std::string& path) { return read_blackboard(path, time_zone); })) {
        finish_blackboard(download, *claims);
        return claims;
    }
    layout = "Canvas";
    return is_really_canvas(download) ? read_all(download, read_canvas) : std::nullopt;
}

}  // namespace judge::classroom
