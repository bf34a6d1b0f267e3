#include "judge/runner/sandbox/landlock.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

// The kernel's numbers are repeated here because the distribution's headers know only the first versions.

namespace judge::sandbox {
namespace {

constexpr long create_ruleset_call = 444;
constexpr long add_rule_call = 445;
constexpr long restrict_self_call = 446;

constexpr std::uint64_t execute = 1 << 0;
constexpr std::uint64_t write_file = 1 << 1;
constexpr std::uint64_t read_file = 1 << 2;
constexpr std::uint64_t read_folder = 1 << 3;
constexpr std::uint64_t make_devices = 1 << 6 | 1 << 11;
constexpr std::uint64_t truncate_file = 1 << 14;
constexpr std::uint64_t rights_on_files = execute | write_file | read_file | truncate_file;
constexpr std::uint64_t scope_sockets_and_signals = 3;

struct __attribute__((packed)) PathRule {
    std::uint64_t rights;
    std::int32_t descriptor;
};

/// Version 1 has 13 rights; 2 adds moving between folders, and 3 truncation.
std::uint64_t rights_known_to(int version) { return (std::uint64_t{1} << (12 + std::min(version, 3))) - 1; }

}  // namespace

int landlock_version() { return static_cast<int>(std::max(0L, syscall(create_ruleset_call, nullptr, 0, 1))); }

LandlockRules::LandlockRules() {
    const int version = landlock_version();
    if (version == 0) throw_system_error("the kernel does not offer it");
    handled_ = rights_known_to(version);
    const std::array<std::uint64_t, 3> attributes{
        handled_, 0, version >= landlock_scopes_signals ? scope_sockets_and_signals : 0};
    const long ruleset = syscall(create_ruleset_call, &attributes, sizeof attributes, 0);
    ruleset_ = os::Fd(static_cast<int>(os::check(ruleset, "cannot make a Landlock ruleset")));
}

bool LandlockRules::add_rule(int descriptor, std::uint64_t rights) const {
    const PathRule rule{rights & handled_, descriptor};
    return syscall(add_rule_call, ruleset_.get(), 1, &rule, 0) == 0;
}

void LandlockRules::allow(const std::string& path, Access access) const {
    if (const os::Fd file = os::try_open(path, O_PATH | O_NOFOLLOW)) allow(file.get(), access);
}

void LandlockRules::allow(int descriptor, Access access) const {
    struct stat status {};
    if (fstat(descriptor, &status) != 0 || S_ISLNK(status.st_mode)) return;
    std::uint64_t rights = access == Access::read     ? execute | read_file | read_folder
                           : access == Access::change ? ~make_devices
                                                      : read_file | write_file | truncate_file;
    if (!S_ISDIR(status.st_mode)) rights &= rights_on_files;
    // Pipes and files in memory are beyond Landlock, and need no rule.
    if (!add_rule(descriptor, rights) && errno != EBADFD) throw_system_error("cannot add a Landlock rule");
}

bool LandlockRules::enforce() const {
    const int own = open("/proc/self", O_PATH | O_CLOEXEC);
    return add_rule(own, read_file | read_folder) && syscall(restrict_self_call, ruleset_.get(), 0) == 0;
}

}  // namespace judge::sandbox
