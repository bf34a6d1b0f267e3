#include "tests/support/processes.hpp"

#include <map>
#include <thread>

#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"

namespace judge::test {
namespace {

std::string status_of(int process) {
    return os::try_read("/proc/" + std::to_string(process) + "/status").value_or("");
}

}  // namespace

bool is_alive(int process) {
    const std::string status = status_of(process);
    return !status.empty() && !contains(status, "State:\tZ");
}

std::vector<int> processes_below(int ancestor, const std::string& name) {
    std::map<int, int> parents;
    for (const std::string& entry : os::names_in("/proc")) {
        if (is_digit(entry[0]))
            parents[std::stoi(entry)] =
                static_cast<int>(os::number_after(status_of(std::stoi(entry)), "PPid:").value_or(0));
    }
    std::vector<int> found;
    for (auto [process, above] : parents) {
        for (int depth = 0; above != ancestor && parents.contains(above) && depth < 1000; ++depth)
            above = parents[above];
        const bool is_named = name.empty() || status_of(process).starts_with("Name:\t" + name + "\n");
        if (above == ancestor && is_named && is_alive(process)) found.push_back(process);
    }
    return found;
}

bool eventually(const std::function<bool()>& condition, Duration timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(5ms);
    }
    return true;
}

}  // namespace judge::test
