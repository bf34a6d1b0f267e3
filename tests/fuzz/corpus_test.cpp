#include <fcntl.h>
#include <gtest/gtest.h>

#include "judge/common/os/paths.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/workspace.hpp"

namespace judge::fuzz {
namespace {

TEST(Fuzzing, TheSeedsAndEveryPastFindingPass) {
    for (const auto& [name, target] : targets()) {
        const Strings paths = os::expand(test::source_path("tests/fuzz/corpus/" + name), "*");
        EXPECT_FALSE(paths.empty()) << name;
        for (const std::string& path : paths) {
            Target* const run = target;
            EXPECT_NO_THROW(run(os::open(path, O_RDONLY).read())) << path;
        }
    }
}

}  // namespace
}  // namespace judge::fuzz
