#include "judge/runner/sandbox/identity.hpp"

#include <fmt/core.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sched.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::sandbox {
namespace {

struct IdRange {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
};

/// The ids that exist in this user namespace. `kind` is "uid" or "gid".
std::vector<IdRange> known_ids(std::string_view kind) {
    const std::string map = os::try_read(fmt::format("/proc/self/{}_map", kind)).value_or("0 0 4294967295");
    std::vector<IdRange> ranges;
    for (const std::string_view line : split(map, '\n')) {
        const auto words = split_words(line);
        ranges.push_back({std::stoull(std::string(words.at(0))), std::stoull(std::string(words.at(2)))});
    }
    return ranges;
}

bool can_use(IdRange wanted) {
    const auto covers = [&](std::string_view kind) {
        for (const IdRange& known : known_ids(kind)) {
            if (known.first <= wanted.first && wanted.first + wanted.count <= known.first + known.count)
                return true;
        }
        return false;
    };
    return covers("uid") && covers("gid");
}

std::uint32_t permitted_capabilities() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> sets{};
    syscall(SYS_capget, &header, sets.data());
    return sets[0].permitted;
}

bool keep_only_capabilities(std::uint32_t mask) {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> sets{{{mask, mask, mask}, {}}};
    return syscall(SYS_capset, &header, sets.data()) == 0;
}

void unshare_namespaces() {
    os::check(unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWUTS), "cannot make namespaces");
}

/// An ordinary user may map one id: their own. It is not 0 inside, so exec drops the capabilities.
void enter_as_one_user() {
    const std::string user = fmt::format("65534 {} 1", geteuid());
    const std::string group = fmt::format("65534 {} 1", getegid());
    unshare_namespaces();
    if (!os::try_write("/proc/self/setgroups", "deny") || !os::try_write("/proc/self/uid_map", user) ||
        !os::try_write("/proc/self/gid_map", group)) {
        throw_system_error("cannot map user ids");
    }
}

/// Root maps every id to itself, which only a process still outside the namespace may do.
void enter_with_all_users() {
    os::Pipe entered = os::make_pipe();
    const pid_t mapper = os::check(fork(), "cannot start a process");
    if (mapper == 0) {
        entered.writer.close();
        entered.reader.read();
        for (const std::string_view kind : {"uid", "gid"}) {
            std::string map;
            for (const IdRange& range : known_ids(kind))
                map += fmt::format("{0} {0} {1}\n", range.first, range.count);
            if (!os::try_write(fmt::format("/proc/{}/{}_map", getppid(), kind), map)) _exit(errno);
        }
        _exit(0);
    }
    unshare_namespaces();
    entered.writer.close();
    int status = 0;
    waitpid(mapper, &status, 0);
    if (status != 0) throw HostError("cannot map user ids: " + describe_errno(WEXITSTATUS(status)));
}

}  // namespace

Identity Identity::choose(std::size_t index) {
    constexpr std::uint32_t needed = 1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_CHOWN | 1U << CAP_KILL;
    if (geteuid() != 0 || (permitted_capabilities() & needed) != needed) return {};
    // Containers share the host's user ids but not its process ids, so draw at random where there is room.
    if (constexpr IdRange unassigned{0x70000000, 0x0F000000}; can_use(unassigned)) {
        std::uint32_t drawn = 0;
        os::check(getrandom(&drawn, sizeof drawn, 0), "cannot draw a user id");
        return {true, static_cast<uid_t>(unassigned.first + drawn % unassigned.count)};
    }
    if (constexpr IdRange rarely_used{40000, 20000}; can_use(rarely_used)) {
        const std::uint64_t serial = static_cast<std::uint64_t>(getpid()) * 4 + index;
        return {true, static_cast<uid_t>(rarely_used.first + serial % rarely_used.count)};
    }
    return {};
}

bool Identity::assume(bool overrides_permissions) const {
    int kept = -1;
    if (overrides_permissions) {
        for (const int capability : {CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH}) {
            if ((permitted_capabilities() & 1U << capability) != 0) kept = capability;
        }
        if (kept >= 0 && prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP) != 0) kept = -1;
    }
    if (is_separate && (syscall(SYS_setgroups, 0, nullptr) != 0 || syscall(SYS_setresgid, id, id, id) != 0 ||
                        syscall(SYS_setresuid, id, id, id) != 0)) {
        return false;
    }
    if (!keep_only_capabilities(kept < 0 ? 0 : 1U << kept)) return false;
    if (kept >= 0 && prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, kept, 0, 0) != 0) return false;
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

ActingAs::ActingAs(const Identity& identity) : is_acting_(identity.is_separate) {
    if (!is_acting_) return;
    setfsgid(identity.id);
    setfsuid(identity.id);
}

ActingAs::~ActingAs() {
    if (!is_acting_) return;
    setfsuid(geteuid());
    setfsgid(getegid());
}

bool is_world_accessible(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || (S_ISDIR(status.st_mode) && (status.st_mode & S_IXOTH) == 0))
        return false;
    return path == "/" || is_world_accessible(os::parent_of(path));
}

void enter_namespaces(const Identity& identity) {
    if (identity.is_separate) {
        enter_with_all_users();
    } else {
        enter_as_one_user();
    }
    os::check(sethostname("sandbox", 7), "cannot use the new namespaces");
}

}  // namespace judge::sandbox
