#include "judge/common/os/host.hpp"

#include "tests/support/fixture.hpp"

namespace judge::test {
namespace {

TEST(Host, FindsItsCgroupInEitherVersionAndInsideAContainer) {
    const std::string mounts =
        "1 1 0:1 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
        "2 1 0:2 /docker/abc /sys/fs/cgroup/cpu rw shared:3 - cgroup cgroup rw,cpu,cpuacct\n";
    const std::string memberships = "2:cpu,cpuacct:/docker/abc/job\n0::/user.slice/a:b\n";
    EXPECT_EQ(os::find_cgroup("", memberships, mounts)->folder, "/sys/fs/cgroup/unified/user.slice/a:b");
    EXPECT_EQ(os::find_cgroup("cpuacct", memberships, mounts)->folder, "/sys/fs/cgroup/cpu/job");
    EXPECT_FALSE(os::find_cgroup("memory", memberships, mounts));
    EXPECT_FALSE(os::find_cgroup("cpu", "2:cpu:/elsewhere\n", mounts));
}

TEST(Host, TheTightestQuotaOfAnyAncestorHolds) {
    const Workspace tree;
    tree.write("cpu.max", "350000 100000\n");
    tree.write("a/cpu.max", "max 100000\n");
    tree.write("a/memory.max", "805306368\n");
    tree.write("a/b/memory.max", "max\n");
    const os::Capacity v2 = os::within_cgroup({64, 100_GiB}, {tree.folder(), tree.path("a/b")});
    EXPECT_EQ(v2.cores, 3);
    EXPECT_EQ(v2.memory, 768_MiB);
    tree.write("a/b/cpu.cfs_quota_us", "50000\n");
    tree.write("a/b/cpu.cfs_period_us", "100000\n");
    EXPECT_EQ(os::within_cgroup({64, 100_GiB}, {tree.folder(), tree.path("a/b")}).cores, 1);
}

}  // namespace
}  // namespace judge::test
