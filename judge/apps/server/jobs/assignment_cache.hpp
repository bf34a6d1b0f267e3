#pragma once

#include <deque>
#include <functional>

#include "judge/apps/server/db/job.hpp"

namespace judge::server {

/// The most that an upload may unpack to.
inline constexpr Bytes max_assignment_size = 4_GiB;

/// Assignments, loaded from their uploaded files. It keeps the most recently used. Any thread may use it.
class AssignmentCache {
public:
    /// Gives a file by its digest, or throws HostError.
    using Fetch = std::function<os::Fd(const std::string& digest)>;

    AssignmentCache(toolchain::Toolchain& toolchain, Fetch fetch)
        : toolchain_(toolchain), fetch_(std::move(fetch)) {}

    struct Loaded {
        /// Holds the files, where no submission can see them.
        std::shared_ptr<os::TemporaryFolder> folder;
        classroom::Assignment assignment;

        /// `text` with paths as they are in the upload.
        std::string as_uploaded(const std::string& text) const {
            std::string plain = text;
            for (const char* place : {"/problem/", "/files/", "/"})
                plain = replace_all(plain, folder->path() + place, "");
            return plain;
        }
    };
    /// The files are an assignment's YAML with what it names, or any PROBLEM, or one archive of either.
    /// Throws a UserError.
    std::shared_ptr<const Loaded> load(const std::vector<StoredFile>& files);

    /// Throws a UserError unless a teacher who is no administrator may upload this. It runs nothing.
    void require_teacher_may_upload(const std::vector<StoredFile>& files,
                                    const classroom::Assignment* in_use);

    /// One of its tasks, with the tests made.
    struct PreparedTask {
        PreparedTask(std::shared_ptr<const Loaded> from, const Job& job, toolchain::Toolchain& toolchain);

        std::shared_ptr<const Loaded> loaded;
        Problem problem;
        prepare::AuthorTools tools;
        evaluate::PreparedProblem prepared;
    };
    /// Throws HostError if its tests come out otherwise than when they were verified.
    std::shared_ptr<PreparedTask> prepared_task(const Job& job);

    toolchain::Toolchain& toolchain() const { return toolchain_; }

private:
    struct Entry {
        Digest key;
        exec::Memoizer<bool, std::shared_ptr<const Loaded>> loaded;
        exec::Memoizer<Digest, std::shared_ptr<PreparedTask>> tasks;
    };
    std::shared_ptr<Entry> entry_for(const std::vector<StoredFile>& files);

    toolchain::Toolchain& toolchain_;
    Fetch fetch_;
    std::mutex mutex_;
    /// The last used comes first.
    std::deque<std::shared_ptr<Entry>> entries_;
};

TestSetVersion test_set_of(const evaluate::PreparedProblem& prepared);

}  // namespace judge::server
