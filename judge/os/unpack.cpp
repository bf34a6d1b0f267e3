#include "judge/os/unpack.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "judge/base/printable.hpp"
#include "judge/os/archive.hpp"
#include "judge/os/files.hpp"
#include "judge/os/paths.hpp"

namespace judge::os {
namespace {

constexpr std::size_t most_entries = 200'000;

struct PendingLink {
    std::string path;
    std::string target;
};

/// Hard links cost no room. Returns how many were made, which is 0 while the target is not there yet.
std::size_t make_link(const PendingLink& pending) {
    if (!exists(pending.target) || is_within(pending.path, pending.target)) return 0;
    std::size_t made = 1;
    Strings names(1);
    if (is_folder(pending.target)) names = user_files_below(pending.target, most_entries);
    for (const std::string& name : names) {
        const std::string path = resolve(pending.path, name);
        make_folders(parent_of(path), 0700);
        if (link(resolve(pending.target, name).c_str(), path.c_str()) != 0)
            throw BadArchive("it holds " + in_quotes(name_of(path)) + " twice");
        ++made;
    }
    return made;
}

void make_links(std::vector<PendingLink> links, const std::string& root) {
    std::size_t made = 0;
    while (!links.empty()) {
        std::vector<PendingLink> later;
        for (const PendingLink& pending : links) {
            const auto is_inside_target = [&](const PendingLink& other) {
                return is_within(other.path, pending.target) && !exists(other.path);
            };
            const std::size_t more = is_folder(pending.target) && std::ranges::any_of(links, is_inside_target)
                                         ? 0
                                         : make_link(pending);
            if (more == 0) later.push_back(pending);
            made += more;
            if (made > most_entries)
                throw BadArchive("its links come to more than " + counted(most_entries, "file"));
        }
        if (later.size() == links.size())
            throw BadArchive("the link " + in_quotes(later[0].path.substr(root.size() + 1), 200) +
                             " leads nowhere");
        links = std::move(later);
    }
}

void unpack_into(const Fd& file, const std::string& root, Bytes most) {
    using Kind = ArchiveReader::Entry::Kind;
    ArchiveReader reader(file);
    std::vector<PendingLink> links;
    Bytes left = most;
    std::size_t count = 0;
    while (const auto entry = reader.next()) {
        if (++count > most_entries) throw BadArchive("it holds more than " + counted(most_entries, "file"));
        if (escapes(entry->name))
            throw BadArchive("the path " + in_quotes(entry->name, 200) + " leads out of it");
        if (entry->kind == Kind::folder || entry->name.starts_with("__MACOSX/")) continue;
        const std::string path = resolve(root, entry->name);
        if (entry->kind == Kind::link_or_device) {
            const std::string target = resolve(entry->is_hard_link ? root : parent_of(path), entry->link);
            if (entry->link.empty() || !is_within(real_path(target), root))
                throw BadArchive(in_quotes(entry->name, 200) +
                                 " is a device, or a link that leads out of it");
            links.push_back({path, real_path(target)});
            continue;
        }
        make_folders(parent_of(path), 0700);
        const Fd copy = try_open(path, O_CREAT | O_EXCL | O_WRONLY, 0600);
        if (!copy)
            throw BadArchive("cannot write " + in_quotes(entry->name, 200) + ": " + describe_errno(errno));
        if (entry->size > left || !reader.write_contents(copy, left))
            throw BadArchive("it holds more than " + to_string(most));
        left = left - copy.size();
    }
    make_links(std::move(links), root);
}

}  // namespace

std::shared_ptr<TemporaryFolder> unpack(const std::string& path, Bytes most) {
    const std::string temporary = environment_value("TMPDIR");
    auto folder = std::make_shared<TemporaryFolder>(real_path(is_folder(temporary) ? temporary : "/tmp") +
                                                    "/judge-unpacked-");
    try {
        unpack_into(open_user_file(path), folder->path(), most);
    } catch (const BadArchive& error) {
        throw Mistake({path}, std::string("this archive cannot be used: ") + error.what(),
                      "make it again, or unpack it and name the folder");
    }
    return folder;
}

}  // namespace judge::os
