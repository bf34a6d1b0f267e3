#pragma once

#include <deque>
#include <mutex>

#include "judge/engine/toolchain/layout.hpp"
#include "judge/engine/toolchain/tool.hpp"

namespace judge::toolchain {

/// Files that let a compiler skip what it does for every source, such as a precompiled header. They only save
/// time: a compile that fails with them is done again without. Any thread may use it.
class WarmStarts {
public:
    explicit WarmStarts(exec::Executor& executor) : executor_(executor) {}

    /// The folder to show at `../warm`. It is null until it has been wanted often enough to repay its making.
    std::shared_ptr<const os::TemporaryFolder> folder_for(const Language& language, const Tool& tool,
                                                          const Layout& layout);

private:
    struct Entry {
        Digest key;
        /// Null while another thread makes it.
        std::shared_ptr<const os::TemporaryFolder> folder;
    };

    std::shared_ptr<const os::TemporaryFolder> folder_for(const Language& language, const Tool& tool,
                                                          const std::string& text, int uses_to_repay);

    exec::Executor& executor_;
    std::mutex mutex_;
    std::deque<Entry> recent_;
};

/// What a warm start for these sources is made from; empty if there can be none.
std::string warm_start_text(const Language& language, const Layout& layout);

}  // namespace judge::toolchain
