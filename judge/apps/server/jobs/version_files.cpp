#include "judge/apps/server/jobs/version_files.hpp"

#include <fcntl.h>

#include <algorithm>

#include "judge/apps/server/jobs/assignment_cache.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/common/os/unpack.hpp"
#include "judge/problem/formats/load_problem.hpp"

namespace judge::server {
namespace {

constexpr std::size_t max_unpacked_versions = 4;
/// Each is stored by itself, which waits for the disk.
constexpr std::size_t max_loose_files = 200;

bool is_one_archive(const std::vector<StoredFile>& files) {
    return files.size() == 1 && formats::is_packed_problem(files[0].name);
}

}  // namespace

std::shared_ptr<os::TemporaryFolder> unpack_version(const DataFolder& data, exec::Executor& executor,
                                                    const std::vector<StoredFile>& files) {
    auto folder = std::make_shared<os::TemporaryFolder>(executor.sandbox().private_folder() + "/version-");
    for (const StoredFile& file : files)
        os::copy_bytes(data.open_needed(file.digest),
                       os::open(folder->path() + "/" + file.name, O_CREAT | O_EXCL | O_WRONLY, 0600));
    if (!is_one_archive(files)) return folder;
    try {
        return os::unpack(folder->path() + "/" + files[0].name, max_assignment_size);
    } catch (const UserError& error) {
        throw UserError({files[0].name}, error.diagnostics()[0].message, error.diagnostics()[0].remedy);
    }
}

std::map<std::string, Bytes> sizes_of_files(const std::string& folder) {
    std::map<std::string, Bytes> sizes;
    const bool is_whole = os::walk(os::open(folder, O_RDONLY | O_DIRECTORY), [&](const os::TreeEntry& entry) {
        if (S_ISREG(entry.status.st_mode))
            sizes[entry.relative_path] = Bytes{static_cast<std::uint64_t>(entry.status.st_size)};
        return true;
    });
    if (!is_whole) throw UserError({}, "the folders are nested too deeply", "use fewer levels");
    return sizes;
}

os::Fd zip_of(exec::Executor& executor, const std::string& folder) {
    os::Fd file = executor.store().spool_file();
    os::ZipWriter zip(file);
    for (const auto& [name, size] : sizes_of_files(folder))
        zip.add(name, os::open(folder + "/" + name, O_RDONLY), false);
    zip.finish();
    return file;
}

StoredFile keep_as_zip(DataFolder& data, exec::Executor& executor, const std::string& name,
                       const std::vector<toolchain::SourceFile>& files) {
    const os::Fd file = executor.store().spool_file();
    os::ZipWriter zip(file);
    for (const SourceFile& one : files) zip.add(one.name, os::sealed_file(one.bytes), false);
    zip.finish();
    return data.keep(name, os::MappedFile(file).bytes());
}

std::vector<StoredFile> pack_version(DataFolder& data, exec::Executor& executor, const std::string& folder,
                                     const std::vector<StoredFile>& earlier, const std::string& id) {
    const std::map<std::string, Bytes> sizes = sizes_of_files(folder);
    const auto needs_archive = [](const auto& file) {
        return contains(file.first, "/") || file.first.starts_with('.');
    };
    if (is_one_archive(earlier) || sizes.size() > max_loose_files ||
        std::ranges::any_of(sizes, needs_archive)) {
        const os::Fd zip = zip_of(executor, folder);
        return {data.keep((is_one_archive(earlier) ? os::stem_of(earlier[0].name) : id) + ".zip",
                          os::MappedFile(zip).bytes())};
    }
    std::vector<StoredFile> files;
    files.reserve(sizes.size());
    for (const auto& [name, size] : sizes)
        files.push_back(data.keep(name, os::open(folder + "/" + name, O_RDONLY).read()));
    return files;
}

std::shared_ptr<const UnpackedVersions::Unpacked> UnpackedVersions::get(
    const DataFolder& data, exec::Executor& executor, RevisionId revision,
    const std::vector<StoredFile>& files) {
    const std::lock_guard lock(mutex_);
    for (const auto& known : recent_) {
        if (known->revision == revision) return known;
    }
    const auto folder = unpack_version(data, executor, files);
    recent_.push_front(
        std::make_shared<Unpacked>(Unpacked{revision, folder, sizes_of_files(folder->path())}));
    if (recent_.size() > max_unpacked_versions) recent_.pop_back();
    return recent_.front();
}

}  // namespace judge::server
