#include "judge/common/os/files.hpp"

#include <fcntl.h>

#include "judge/common/os/paths.hpp"
#include "judge/common/os/unpack.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

TEST(Files, APendingFileLeavesNoTraceUntilItIsCommitted) {
    const Workspace space;
    space.write("file", "old");
    os::PendingFile(space.folder()).fd().write("abandoned");
    os::PendingFile file(space.folder());
    file.fd().write("new");
    EXPECT_EQ(space.read("file"), "old");
    file.commit(space.path("file"));
    EXPECT_EQ(space.read("file"), "new");
    EXPECT_THAT(os::names_in(space.folder()), ElementsAre("file"));
}

TEST(Files, AUsersFileThatIsTooLargeOrNoFileIsAUserError) {
    const Workspace space;
    EXPECT_THROW(os::read_user_file(space.write("big", "12345"), Bytes{4}), UserError);
    ASSERT_EQ(mkfifo(space.path("pipe").c_str(), 0600), 0);
    EXPECT_THROW(os::read_user_file(space.path("pipe"), 1_KiB), UserError);
}

TEST(Files, ATreeOfAnyDepthIsRemovedWithoutFollowingLinks) {
    const Workspace space;
    space.write("outside/file", "intact");
    space.write("tree/.lifted-0/x/y", "");
    os::Fd folder = os::open(space.path("tree"), O_RDONLY);
    for (int depth = 0; depth < 3000; ++depth) {
        ASSERT_EQ(mkdirat(folder.get(), "deeper", 0700), 0);
        folder = os::Fd(openat(folder.get(), "deeper", O_RDONLY));
    }
    ASSERT_EQ(symlinkat(space.path("outside").c_str(), folder.get(), "link"), 0);
    fchmod(folder.get(), 0);
    EXPECT_TRUE(os::remove_tree(space.path("tree")));
    EXPECT_EQ(space.read("outside/file"), "intact");
}

TEST(Paths, WithinMeansWholeSteps) {
    EXPECT_TRUE(os::is_within("/usr/lib/x", "/usr/lib"));
    EXPECT_TRUE(os::is_within("/usr", "/"));
    EXPECT_FALSE(os::is_within("/usr/lib64", "/usr/lib"));
    EXPECT_EQ(os::resolve("problems", "../reference/a.c"), "reference/a.c");
}

TEST(Unpacking, AFolderInUseIsNotTakenForAbandoned) {
    const Workspace space;
    const auto unpacked = os::unpack(space.write("a.zip", zip_of({{"x", "kept"}, {"y@", "x"}})), 1_MiB);
    os::remove_abandoned_unpackings();
    EXPECT_EQ(os::try_read(unpacked->path() + "/y"), "kept");
}

}  // namespace
}  // namespace judge::test
