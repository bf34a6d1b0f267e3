#include "judge/runner/sandbox/descriptors.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "judge/common/os/folders.hpp"

namespace judge::sandbox {

void close_all_but(std::vector<int> kept) {
    kept.push_back(INT_MAX);
    std::ranges::sort(kept);
    bool closed = true;
    long first = 0;
    for (const long number : kept) {
        if (first < number) closed = closed && syscall(SYS_close_range, first, number - 1, 0) == 0;
        first = std::max(first, number + 1);
    }
    if (closed) return;
    for (const std::string& name : os::names_in("/proc/self/fd")) {  // before Linux 5.9
        if (const int number = std::stoi(name); !contains(kept, number)) close(number);
    }
}

}  // namespace judge::sandbox
