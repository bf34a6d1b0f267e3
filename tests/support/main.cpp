#include <gmock/gmock.h>

#include "tests/support/workspace.hpp"

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    if (const std::string obstacle = judge::test::Setting::current().obstacle(); !obstacle.empty()) {
        std::printf("skipped: %s\n", obstacle.c_str());
        return 77;
    }
    const int status = RUN_ALL_TESTS();
    return testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? 1 : status;
}
