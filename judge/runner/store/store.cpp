#include "judge/runner/store/store.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>

#include "judge/common/base/packing.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::store {
namespace {

constexpr Bytes disk_block = 4_KiB;

bool is_own_folder(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

/// Marks the file as used, at most once a minute, which keeps it from being trimmed.
os::Fd open_entry(const std::string& path) {
    os::Fd file = os::try_open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    struct stat status {};
    if (!file || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    if (status.st_mtime + 60 < std::time(nullptr)) futimens(file.get(), nullptr);
    return file;
}

}  // namespace

Store::Store(const std::string& folder, Bytes limit)
    : root_(os::real_path(folder) + "/store-1"), limit_(limit) {
    os::make_folders(root_, 0700);
    if (!is_own_folder(root_)) {
        throw HostError("the cache " + root_ +
                        " belongs to another user; set JUDGE_CACHE to a folder of your own");
    }
    chmod(root_.c_str(), 0700);
}

Store::~Store() { keep_within_limit(); }

void Store::keep_within_limit() {
    const std::uint64_t added = added_.exchange(0);
    if (added == 0) return;
    // Measuring the whole cache is slow, so it waits until all judges together have added an eighth of the
    // limit: each one grows this sparse file by what it added.
    const os::Fd counter = os::try_open(root_ + "/added", O_WRONLY | O_CREAT, 0600);
    struct stat status {};
    const std::uint64_t total =
        added + (fstat(counter.get(), &status) == 0 ? status.st_size * disk_block.count : 0);
    const bool is_due = total > limit_.count / 8;
    if (ftruncate(counter.get(), is_due ? 0 : static_cast<off_t>(total / disk_block.count)) != 0 || is_due)
        trim();
}

void Store::trim() const {
    struct Entry {
        std::pair<std::time_t, long> used;
        Bytes size;
        std::string path;
    };
    std::vector<Entry> entries;
    Bytes total;
    os::walk(os::try_open(root_, O_RDONLY | O_DIRECTORY), [&](const os::TreeEntry& entry) {
        if (!S_ISREG(entry.status.st_mode)) return true;
        const timespec used = entry.status.st_mtim;
        entries.push_back(
            {{used.tv_sec, used.tv_nsec}, Bytes{512} * entry.status.st_blocks, entry.relative_path});
        total = total + entries.back().size;
        return true;
    });
    std::ranges::sort(entries, {}, &Entry::used);
    for (const Entry& entry : entries) {
        if (total * 8 <= limit_ * 7) break;
        unlink((root_ + "/" + entry.path).c_str());
        total = total - entry.size;
    }
}

std::string Store::path_of(std::string_view kind, const Digest& digest) const {
    const std::string name = digest.hex();
    return root_ + "/" + std::string(kind) + "/" + name[0] + "/" + name;
}

void Store::try_write(const std::string& path, std::string_view bytes) {
    try {
        os::make_folders(os::parent_of(path), 0700);
        os::write_file(path, bytes);
        added_ += bytes.size() + disk_block.count;
    } catch (const HostError&) {
        return;
    }
}

/// `fill` gives the bytes to a sink, or returns false. It is called again only if they are large and new.
std::optional<Blob> Store::take_stream(const std::function<bool(const ByteSink&)>& fill) {
    Hasher hasher;
    std::string head;
    const bool filled = fill([&](std::string_view piece) {
        hasher.add(piece);
        if (head.size() <= Blob::max_size_in_memory.count) head += piece;
    });
    if (!filled) return std::nullopt;
    if (head.size() <= Blob::max_size_in_memory.count) return Blob(std::move(head));
    if (auto known = find(hasher.finish())) return known;

    os::make_folders(root_, 0700);
    os::PendingFile file(root_);
    Hasher written;  // the source may have changed since the first reading
    fill([&](std::string_view piece) {
        written.add(piece);
        file.fd().write(piece);
    });
    const Digest digest = written.finish();
    const std::string path = path_of("files", digest);
    fchmod(file.fd().get(), 0444);
    os::make_folders(os::parent_of(path), 0700);
    file.commit(path);
    added_ += file.fd().size().count;
    return Blob(digest, file.fd().reopen(), path);
}

Blob Store::take(const os::Fd& file) { return take(file, {}, file.size()); }

Blob Store::take(const os::Fd& file, Bytes start, Bytes size) {
    return *take_stream([&](const ByteSink& sink) {
        const ByteSource next = os::chunks_of(file, start, size);
        for (std::string_view piece = next(); !piece.empty(); piece = next()) sink(piece);
        return true;
    });
}

Blob Store::take(std::string bytes) {
    if (bytes.size() <= Blob::max_size_in_memory.count) return Blob(std::move(bytes));
    return *take_stream([&](const ByteSink& sink) {
        sink(bytes);
        return true;
    });
}

Blob Store::take_text(const os::Fd& file) {
    for (const Encoding encoding : likely_encodings(file.read_at({}, 1_KiB))) {
        const auto clean = [&](const ByteSink& sink) {
            return clean_text(os::chunks_of(file), encoding, sink);
        };
        if (auto blob = take_stream(clean)) return *blob;
    }
    return take(file);
}

void Store::save(const Blob& blob) {
    if (blob.is_in_memory() && !find(blob.digest())) try_write(path_of("files", blob.digest()), blob.read());
}

std::optional<Blob> Store::find(const Digest& digest) const {
    const std::string path = path_of("files", digest);
    os::Fd file = open_entry(path);
    if (!file) return std::nullopt;
    // Programs read these files, under another user id or under the one that owns them.
    if (struct stat status{}; fstat(file.get(), &status) == 0 && (status.st_mode & 0777) != 0444)
        fchmod(file.get(), 0444);
    if (file.size() <= Blob::max_size_in_memory) {
        const Blob blob(file.read());
        return blob.digest() == digest ? std::optional(blob) : std::nullopt;
    }
    if (os::digest_of(file) != digest) return std::nullopt;
    return Blob(digest, std::move(file), path);
}

std::optional<Blob> Store::find_unless_changed(const Digest& digest) {
    const std::string path = path_of("files", digest);
    const auto stamp = [&] {
        struct stat status {};
        return stat(path.c_str(), &status) == 0
                   ? pack(status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec)
                   : "";
    };
    const Digest key = key_of("checked", digest);
    os::Fd file = load_record(key) == stamp() ? open_entry(path) : os::Fd();
    auto blob = file ? Blob(digest, std::move(file), path) : find(digest);
    if (blob) save_record(key, stamp());
    return blob;
}

std::optional<std::string> Store::load_record(const Digest& key) const {
    const os::Fd file = open_entry(path_of("records", key));
    const std::string stored = file ? file.read(64_MiB) : "";
    if (stored.size() < sizeof(Digest)) return std::nullopt;
    std::string record = stored.substr(sizeof(Digest));
    if (unpack<Digest>(stored) != key_of(key, record)) return std::nullopt;
    return record;
}

void Store::save_record(const Digest& key, std::string_view record) {
    // In place, which spares the link and the rename of an atomic write. A torn record fails its check.
    const std::string path = path_of("records", key);
    const std::string bytes = pack(key_of(key, record)).append(record);
    const os::Fd file = os::try_open(path, O_CREAT | O_WRONLY | O_NOFOLLOW | O_NONBLOCK, 0600);
    const auto size = static_cast<off_t>(bytes.size());
    if (!file || pwrite(file.get(), bytes.data(), bytes.size(), 0) != size ||
        (file.size().count > bytes.size() && ftruncate(file.get(), size) != 0))
        return try_write(path, bytes);
    added_ += bytes.size() + disk_block.count;
}

os::Fd Store::spool_file() const {
    os::make_folders(root_, 0700);
    return os::PendingFile(root_, 0600).fd().duplicate();
}

std::string default_cache_folder() {
    if (std::string chosen = os::environment_value("JUDGE_CACHE"); !chosen.empty()) return chosen;
    if (const std::string xdg = os::environment_value("XDG_CACHE_HOME"); xdg.starts_with('/'))
        return xdg + "/judge";
    const std::string home = os::environment_value("HOME");
    if (is_own_folder(home) && access(home.c_str(), W_OK) == 0) return home + "/.cache/judge";
    std::string temporary = "/tmp/judge-cache-" + std::to_string(geteuid());
    os::make_folders(temporary, 0700);
    if (os::is_link(temporary) || !is_own_folder(temporary)) {
        throw HostError("there is no home folder for the cache; set JUDGE_CACHE to a folder of your own");
    }
    return temporary;
}

Bytes default_cache_limit() {
    const std::string chosen = os::environment_value("JUDGE_CACHE_LIMIT");
    if (chosen.empty()) return 2_GiB;
    if (const auto limit = parse_bytes(chosen)) return *limit;
    throw UserError({}, "JUDGE_CACHE_LIMIT is '" + chosen + "', which is not a size",
                    "write it like 500MiB or 4GiB");
}

}  // namespace judge::store
