#pragma once

#include <linux/filter.h>

#include <compare>
#include <vector>

namespace judge::sandbox {

struct FilterPolicy {
    bool allows_processes = false;
    /// Only where something else keeps signals inside the sandbox. Otherwise a program signals only itself.
    bool allows_any_signal = false;
    bool pretends_to_change_metadata = false;

    friend auto operator<=>(const FilterPolicy&, const FilterPolicy&) = default;
};

/// A compiled seccomp allow-list. A refused call returns an error; it never kills.
class SyscallFilter {
public:
    explicit SyscallFilter(const FilterPolicy& policy);

    /// Writes the caller's process id into the filter and applies it.
    /// Safe between clone and exec.
    bool install();

private:
    std::vector<sock_filter> program_;
    std::vector<std::size_t> own_pid_at_;
};

}  // namespace judge::sandbox
