#pragma once

#include <deque>
#include <functional>

#include "judge/apps/server/db/job.hpp"

namespace judge::server {

/// The most that an upload may unpack to.
inline constexpr Bytes largest_assignment = 4_GiB;

/// Assignments, loaded from their uploaded files. The last few that were used are kept. Any thread may use
/// it.
class Shelf {
public:
    /// Gives a file by its digest, or throws HostError.
    using Fetch = std::function<os::Fd(const std::string& digest)>;

    Shelf(toolchain::Toolchain& toolchain, Fetch fetch) : toolchain_(toolchain), fetch_(std::move(fetch)) {}

    struct Loaded {
        /// Holds the files, where no submission can see them.
        std::shared_ptr<os::TemporaryFolder> folder;
        classroom::Assignment assignment;

        /// `text` with paths as they are in the upload.
        std::string as_uploaded(const std::string& text) const {
            return replace_all(text, folder->path() + "/", "");
        }
    };
    /// The files are an assignment's YAML with what it names, or any PROBLEM, or one archive of either.
    /// Throws a Mistake.
    std::shared_ptr<const Loaded> load(const std::vector<KeptFile>& files);

    /// One of its tasks, with the tests made.
    struct Ready {
        Ready(std::shared_ptr<const Loaded> from, const Job& job, toolchain::Toolchain& toolchain);

        std::shared_ptr<const Loaded> loaded;
        Problem problem;
        prepare::Workbench workbench;
        evaluate::PreparedProblem prepared;
    };
    /// Throws HostError if its tests come out otherwise than when they were verified.
    std::shared_ptr<Ready> ready(const Job& job);

    toolchain::Toolchain& toolchain() const { return toolchain_; }

private:
    struct Place {
        Digest key;
        exec::Once<bool, std::shared_ptr<const Loaded>> loaded;
        exec::Once<Digest, std::shared_ptr<Ready>> tasks;
    };
    std::shared_ptr<Place> place_of(const std::vector<KeptFile>& files);

    toolchain::Toolchain& toolchain_;
    Fetch fetch_;
    std::mutex mutex_;
    /// The last used comes first.
    std::deque<std::shared_ptr<Place>> places_;
};

Recipe recipe_of(const evaluate::PreparedProblem& prepared);

}  // namespace judge::server
