#pragma once

#include <deque>

#include "judge/apps/server/db/manifest.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/runner/exec/executor.hpp"

// A version's files as a folder, and back.

namespace judge::server {

/// An archive is unpacked. Throws a UserError if it is damaged.
std::shared_ptr<os::TemporaryFolder> unpack_version(const DataFolder& data, exec::Executor& executor,
                                                    const std::vector<StoredFile>& files);

/// Every file below the folder, hidden ones too, by its relative path.
std::map<std::string, Bytes> sizes_of_files(const std::string& folder);

/// One zip of all that is in the folder.
os::Fd zip_of(exec::Executor& executor, const std::string& folder);

StoredFile keep_as_zip(DataFolder& data, exec::Executor& executor, const std::string& name,
                       const std::vector<toolchain::SourceFile>& files);

/// Stores the folder in the form that `earlier` has: loose files if it can, and an archive under the same
/// name, from which a problem by itself may take its id. A new archive is named after `id`.
std::vector<StoredFile> pack_version(DataFolder& data, exec::Executor& executor, const std::string& folder,
                                     const std::vector<StoredFile>& earlier, const std::string& id);

/// Keeps the last few versions unpacked, since an editor reads them at every change. Any thread may use it.
class UnpackedVersions {
public:
    struct Unpacked {
        RevisionId revision{};
        std::shared_ptr<os::TemporaryFolder> folder;
        std::map<std::string, Bytes> sizes;
    };
    std::shared_ptr<const Unpacked> get(const DataFolder& data, exec::Executor& executor, RevisionId revision,
                                        const std::vector<StoredFile>& files);

private:
    std::mutex mutex_;
    std::deque<std::shared_ptr<const Unpacked>> recent_;
};

}  // namespace judge::server
