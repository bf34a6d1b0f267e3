// in_setting TRAIT... -- COMMAND...: runs a command as if on another kind of host. The traits:
//   user              an ordinary account, when started as root
//   no-namespaces     clone and unshare refuse them, as under Docker's seccomp profile
//   docker-root       only the capabilities that Docker leaves to root
//   no-cgroups        none is delegated
//   no-id-map         namespaces can be made, but root's id cannot be mapped
//   no-mounts         namespaces can be made, but nothing can be mounted, as on Ubuntu 24.04
//   no-landlock       an older kernel
//   one-core          CPU affinity
//   small-disk=PATH   a 2 MiB file system there
//   system-folder=PATH   that folder appears at /usr/local/lib
// Mounts are made in a mount namespace of its own, and touch nothing outside it.
#include <grp.h>
#include <linux/capability.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "judge/common/base/text.hpp"
#include "judge/common/os/fd.hpp"
#include "tests/support/ordinary_user.hpp"

namespace {

using judge::contains;
using judge::Strings;
using judge::os::check;

void mount_privately(const std::string& source, const std::string& target, unsigned long flags,
                     const char* options) {
    check(unshare(CLONE_NEWNS), "unshare");
    check(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
    check(mount(source.c_str(), target.c_str(), "tmpfs", flags, options), "mount " + target);
}

void change_mounts(const Strings& traits) {
    for (const std::string& trait : traits) {
        const std::string path = trait.substr(trait.find('=') + 1);
        if (trait == "no-cgroups" && geteuid() == 0)
            mount_privately("none", "/sys/fs/cgroup", MS_RDONLY, nullptr);
        if (trait.starts_with("small-disk=")) mount_privately("small", path, 0, "size=2m,mode=1777");
        if (trait.starts_with("system-folder=")) mount_privately(path, "/usr/local/lib", MS_BIND, nullptr);
    }
}

void drop_capabilities(const Strings& traits) {
    const std::vector<int> left_by_docker{
        CAP_CHOWN,  CAP_DAC_OVERRIDE, CAP_FOWNER,  CAP_FSETID,           CAP_KILL,
        CAP_SETGID, CAP_SETUID,       CAP_SETPCAP, CAP_NET_BIND_SERVICE, CAP_NET_RAW,
        CAP_MKNOD,  CAP_SYS_CHROOT,   CAP_SETFCAP, CAP_AUDIT_WRITE};
    for (int capability = 0; contains(traits, "docker-root") && capability < 64; ++capability) {
        if (!contains(left_by_docker, capability)) prctl(PR_CAPBSET_DROP, capability);
    }
    if (contains(traits, "no-id-map")) check(prctl(PR_CAPBSET_DROP, CAP_SETFCAP), "drop CAP_SETFCAP");
}

void refuse_calls(const Strings& traits) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (contains(traits, "no-namespaces")) {
        const scmp_arg_cmp new_user{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER};
        seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, &new_user);
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(unshare), 0);
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    }
    if (contains(traits, "no-mounts")) seccomp_rule_add(filter, SCMP_ACT_ERRNO(EACCES), SCMP_SYS(mount), 0);
    if (contains(traits, "no-landlock")) seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), 444, 0);
    check(seccomp_load(filter), "seccomp");
    seccomp_release(filter);
}

}  // namespace

int main(int argc, char** argv) try {
    Strings traits;
    int next = 1;
    while (next < argc && std::string(argv[next]) != "--") traits.emplace_back(argv[next++]);
    change_mounts(traits);
    drop_capabilities(traits);
    if (contains(traits, "one-core")) {
        cpu_set_t cores{};
        CPU_SET(sched_getcpu(), &cores);
        check(sched_setaffinity(0, sizeof cores, &cores), "set the affinity");
    }
    if (contains(traits, "user") && geteuid() == 0) {
        check(setgroups(0, nullptr), "drop groups");
        check(setgid(judge::test::ordinary_user), "change group");
        check(setuid(judge::test::ordinary_user), "change user");
    }
    refuse_calls(traits);
    return check(execv(argv[next + 1], argv + next + 1), "exec");
} catch (const std::exception& error) {
    std::fprintf(stderr, "in_setting: %s\n", error.what());
    return 125;
}
