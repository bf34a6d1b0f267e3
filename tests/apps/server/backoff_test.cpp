#include <gtest/gtest.h>

#include "judge/apps/server/jobs/run_job.hpp"

namespace judge::server {
namespace {

TEST(Backoff, GrowsWithFailuresAndNotWithSearches) {
    Backoff backoff;
    backoff.note(failed_job("no disk"));
    backoff.note(failed_job("no disk"));
    EXPECT_EQ(backoff.pause(), 2s);
    backoff.note({.smallest = authoring::StressResult()});
    EXPECT_EQ(backoff.pause(), Duration());
}

}  // namespace
}  // namespace judge::server
