#include "judge/common/os/unpack.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <set>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/confinement.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::os {
namespace {

constexpr std::size_t max_entries = 200'000;
/// As the kernel's own limit.
constexpr int max_link_depth = 40;
constexpr const char* folder_prefix = "judge-unpacked.";

/// The lock says that the folder is in use. The kernel lets go of it however the process ends.
struct LockedFolder {
    Fd lock;
    TemporaryFolder folder;

    explicit LockedFolder(const std::string& prefix) : folder(prefix) {}
};

std::string temporary_root() {
    const std::string stated = environment_value("TMPDIR");
    return real_path(is_folder(stated) ? stated : "/tmp");
}

Fd open_folder(const std::string& path) { return try_open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW); }

std::shared_ptr<TemporaryFolder> make_locked_folder() {
    // Another process can take the new folder for an abandoned one in the moment before it is locked.
    for (int attempt = 0; attempt < 5; ++attempt) {
        const auto made = std::make_shared<LockedFolder>(temporary_root() + "/" + folder_prefix);
        made->lock = open_folder(made->folder.path());
        // On a file system with no locks, nobody removes it either.
        const bool is_taken = flock(made->lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!is_taken && exists(made->folder.path())) return {made, &made->folder};
    }
    throw HostError("cannot keep a folder in " + temporary_root());
}

struct PendingLink {
    std::string path;
    std::string target;
};

/// Hard links cost no room. Returns how many were made, which is 0 while the target is not there yet.
std::size_t make_link(const PendingLink& pending) {
    if (!exists(pending.target) || is_within(pending.path, pending.target)) return 0;
    std::size_t made = 1;
    Strings names(1);
    if (is_folder(pending.target)) names = user_files_below(pending.target, max_entries);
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
    for (int round = 1; !links.empty(); ++round) {
        std::multiset<std::string> missing;
        for (const PendingLink& pending : links) missing.insert(pending.path);
        std::vector<PendingLink> later;
        for (const PendingLink& pending : links) {
            const auto inside = missing.lower_bound(pending.target + "/");
            const bool is_whole = inside == missing.end() || !is_within(*inside, pending.target);
            const std::size_t more = is_whole ? make_link(pending) : 0;
            more == 0 ? later.push_back(pending) : void(missing.erase(missing.find(pending.path)));
            made += more;
            if (made > max_entries)
                throw BadArchive("its links come to more than " + counted(max_entries, "file"));
        }
        if (later.size() == links.size() || (round == max_link_depth && !later.empty()))
            throw BadArchive("the link " + in_quotes(later[0].path.substr(root.size() + 1), 200) +
                             (round == max_link_depth ? " leads through too many others" : " leads nowhere"));
        links = std::move(later);
    }
}

void unpack_into(const Fd& file, const std::string& root, Bytes max) {
    using Kind = ArchiveReader::Entry::Kind;
    ArchiveReader reader(file);
    std::vector<PendingLink> links;
    Bytes left = max;
    std::size_t count = 0;
    while (const auto entry = reader.next()) {
        if (++count > max_entries) throw BadArchive("it holds more than " + counted(max_entries, "file"));
        const std::string quoted = in_quotes(entry->name, 200);
        if (escapes(entry->name)) throw BadArchive("the path " + quoted + " leads out of it");
        if (entry->kind == Kind::folder || entry->name.starts_with("__MACOSX/")) continue;
        const std::string path = resolve(root, entry->name);
        if (entry->kind == Kind::link_or_device) {
            const std::string target = resolve(entry->is_hard_link ? root : parent_of(path), entry->link);
            if (entry->link.empty() || !is_within(real_path(target), root))
                throw BadArchive(quoted + " is a device, or a link that leads out of it");
            links.push_back({path, real_path(target)});
            continue;
        }
        make_folders(parent_of(path), 0700);
        const Fd copy = try_open(path, O_CREAT | O_EXCL | O_WRONLY, 0600);
        if (!copy) throw BadArchive("cannot write " + quoted + ": " + describe_errno(errno));
        if (entry->size > left || !reader.write_contents(copy, left))
            throw BadArchive("it holds more than " + to_string(max));
        left = left - copy.size();
    }
    make_links(std::move(links), root);
}

}  // namespace

void remove_abandoned_unpackings() {
    for (const std::string& path : expand(temporary_root(), folder_prefix + std::string("??????"))) {
        const Fd folder = open_folder(path);
        struct stat status {};
        if (folder && fstat(folder.get(), &status) == 0 && status.st_uid == geteuid() &&
            flock(folder.get(), LOCK_EX | LOCK_NB) == 0)
            remove_tree(path);
    }
}

std::shared_ptr<TemporaryFolder> unpack(const std::string& path, Bytes max) {
    remove_abandoned_unpackings();
    auto folder = make_locked_folder();
    make_reachable(folder->path());
    try {
        unpack_into(open_user_file(path), folder->path(), max);
    } catch (const BadArchive& error) {
        throw UserError({path}, std::string("this archive cannot be used: ") + error.what(),
                        "make it again, or unpack it and name the folder");
    }
    return folder;
}

}  // namespace judge::os
