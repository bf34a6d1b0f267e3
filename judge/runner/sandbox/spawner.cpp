#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "judge/common/base/packing.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/runner/sandbox/identity.hpp"
#include "judge/runner/sandbox/launch.hpp"
#include "judge/runner/sandbox/protocol.hpp"
#include "judge/runner/sandbox/sandbox.hpp"
#include "judge/runner/sandbox/supervisor.hpp"

namespace judge::sandbox {
namespace {

/// Leaves the judge's terminal and process group, so that Ctrl-C cannot prevent the cleaning up, and sheds
/// what the judge inherited, so that none of it reaches a program.
void detach() {
    setsid();
    prctl(PR_SET_NAME, "judge-spawner");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    close_all_but({0, 1, 2});
    umask(022);
    lift_inherited_limits();
    os::check(chdir("/"), "cannot leave the current folder");
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    for (const int signal : {SIGCHLD, SIGPIPE, SIGXFSZ, SIGINT, SIGTERM, SIGHUP})
        std::signal(signal, SIG_IGN);
}

OwnedFolder make_work_folder(const Strings& parents) {
    const bool must_be_public = Identity::choose(0).is_separate;
    for (const std::string& parent : parents) {
        struct statvfs system {};
        if (statvfs(parent.c_str(), &system) != 0 || (system.f_flag & ST_NOEXEC) != 0) continue;
        if (must_be_public && !is_world_accessible(parent) && &parent != &parents.back()) continue;
        if (auto folder = OwnedFolder::make(parent)) {
            chmod(folder->path().c_str(), 0711);
            return std::move(*folder);
        }
    }
    throw HostError("none of " + join(parents, ", ") +
                    " has room and allows running programs; set TMPDIR to one that does");
}

void serve(const Channel& control, Setup setup) {
    const OwnedFolder work = make_work_folder(setup.work_parents);
    const CgroupRoots cgroups = CgroupRoots::make();
    const std::string private_folder = work.path() + "/private";
    os::make_folders(private_folder, 0700);
    setup.hidden.push_back(work.path());
    const Protection protection{.cgroup_counts_cpu = cgroups.cpu.has_value(),
                                .cgroup_caps_memory = cgroups.memory.has_value()};
    control.send(pack(SpawnerReady{.private_folder = private_folder, .protection = protection}));

    while (auto request = control.receive()) {
        const Channel channel(std::move(request->descriptors.at(0)));
        const pid_t supervisor = fork();
        if (supervisor < 0) channel.send(pack("cannot start a process: " + describe_errno(errno)));
        if (supervisor != 0) continue;
        supervisor_main(channel, control,
                        {unpack<FileIsolation>(request->bytes), work.path(), setup.hidden, cgroups});
    }
    // With SIGCHLD ignored, this returns only when no child is left, adopted ones included.
    while (wait(nullptr) > 0 || errno == EINTR) {
    }
}

}  // namespace

int spawner_main() {
    const Channel control{os::Fd(0)};
    try {
        detach();
        if (const auto message = control.receive()) serve(control, unpack<Setup>(message->bytes));
        return 0;
    } catch (const std::exception& error) {
        control.send(pack(SpawnerReady{.failure = error.what()}));
        return 1;
    }
}

}  // namespace judge::sandbox
