#pragma once

#include <linux/filter.h>

#include <compare>
#include <cstdint>
#include <string_view>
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
    /// Stands in `bytes` wherever the program's process id has to be written.
    static constexpr std::uint32_t own_pid_placeholder = 0x7EAD7EAD;

    explicit SyscallFilter(const FilterPolicy& policy);

    /// Writes the caller's process id into the filter and applies it.
    /// Safe between clone and exec.
    bool install();
    /// For a process that applies it by itself.
    std::string_view bytes() const;

private:
    std::vector<sock_filter> program_;
    std::vector<std::size_t> own_pid_at_;
};

}  // namespace judge::sandbox
