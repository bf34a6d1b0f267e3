#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/course/classroom/path_info.hpp"
#include "judge/problem/formats/reader.hpp"

namespace judge::classroom {
namespace {

/// The metadata holds every attempt's test results, which are nearly all of it and often no single YAML
/// document. Ruby indents all that belongs to a key, so the other keys can be blanked line by line.
std::string owners_and_times_in(std::string_view yaml) {
    std::string kept;
    std::size_t key_indent = 0;
    bool is_wanted = true;
    for (std::size_t start = 0; start < yaml.size();) {
        const std::size_t end = std::min(yaml.find('\n', start), yaml.size());
        const std::string_view line = yaml.substr(start, end - start);
        const std::size_t indent = line.find_first_not_of(' ');
        start = end + 1;
        if (line.starts_with("submission_")) {
            key_indent = 0;
            is_wanted = true;
        } else if (indent > 0 && indent != line.npos && line[indent] == ':' &&
                   (key_indent == 0 || indent == key_indent)) {
            key_indent = indent;
            is_wanted = line.substr(indent).starts_with(":submitters:") ||
                        line.substr(indent).starts_with(":created_at:");
        }
        if (is_wanted && !line.starts_with("...") && !line.starts_with("---")) kept += line;
        kept += '\n';
    }
    return kept;
}

Person submitter(const formats::Node& node) {
    const auto text = [&](const char* key) { return node.find(key) != nullptr ? node.find(key)->text : ""; };
    Person person{.id = std::string(trim(text(":sid"))), .name = text(":name"), .aliases = {text(":email")}};
    if (person.id.empty()) person.id = person.aliases[0].empty() ? person.name : person.aliases[0];
    return person;
}

/// Adds a PathInfo for each submission's folder, under that folder's path.
void read_metadata(const Download& download, const DownloadedFile& metadata, const std::string& time_zone,
                   std::map<std::string, PathInfo, std::less<>>& by_folder) {
    if (metadata.kind == DownloadedFile::Kind::refused)
        throw UserError({metadata.path}, metadata.refusal.english(), "export fewer submissions at a time");
    formats::Reader reader(metadata.path);
    const formats::Node root =
        formats::parse_yaml(owners_and_times_in(decode_text(download.read(metadata)).value_or("")),
                            metadata.path, reader.diagnostics);
    for (const formats::Node& entry : root.items) {
        PathInfo& info = by_folder[metadata.path.substr(0, metadata.path.rfind('/') + 1) + entry.key];
        for (const formats::Node& one : formats::Reader::list(entry.find(":submitters")))
            info.owners.push_back(submitter(one));
        try {
            const formats::Node* time = entry.find(":created_at");
            info.arrived = parse_date_time(time != nullptr ? time->text : "", time_zone);
            info.attempt = std::to_string(info.arrived->utc.time_since_epoch().count());
        } catch (const std::invalid_argument& error) {
            reader.error(entry.key_location, "the time of " + entry.key + " cannot be read", error.what());
        }
    }
    reader.finish();
}

}  // namespace

std::optional<PathInfos> read_gradescope_export(const Download& download, const std::string& time_zone) {
    // Metadata counts only beside folders that it could describe, so a stray file of that name does not.
    std::map<std::string_view, const DownloadedFile*> by_top;
    for (const DownloadedFile& file : download.files()) {
        if (os::name_of(file.path) == gradescope_metadata)
            by_top[std::string_view(file.path).substr(0, file.path.rfind('/') + 1)] = &file;
    }
    std::set<const DownloadedFile*> in_use;
    std::vector<std::string_view> folders;
    std::ptrdiff_t majority = 0;
    for (const DownloadedFile& file : download.files()) {
        std::string_view& folder = folders.emplace_back();
        for (const std::string_view step : split(file.path, '/')) {
            const std::string_view top(file.path.data(), step.data());
            if (!step.starts_with("submission_") || step == gradescope_metadata || !by_top.contains(top))
                continue;
            folder = {top.data(), top.size() + step.size()};
            in_use.insert(by_top[top]);
            break;
        }
        if (!file.is_in_clutter())
            majority += !folder.empty() ? 1 : file.path.ends_with(gradescope_metadata) ? 0 : -1;
    }
    if (in_use.empty() || majority < 0) return std::nullopt;
    std::map<std::string, PathInfo, std::less<>> by_folder;
    for (const DownloadedFile* metadata : in_use) read_metadata(download, *metadata, time_zone, by_folder);
    PathInfos infos;
    for (const DownloadedFile& file : download.files()) {
        const std::string_view folder = folders[infos.size()];
        const auto known = by_folder.find(folder);
        PathInfo& info = infos.emplace_back(known != by_folder.end() ? known->second : PathInfo());
        info.inner = file.path.size() > folder.size() && !folder.empty() ? file.path.substr(folder.size() + 1)
                                                                         : os::name_of(file.path);
        info.home = folder;
        info.is_bookkeeping = in_use.contains(&file);
    }
    return infos;
}

}  // namespace judge::classroom
