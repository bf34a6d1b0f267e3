#include <gmock/gmock.h>

#include <thread>

#include "judge/runner/exec/slots.hpp"
#include "judge/runner/exec/thread_pool.hpp"

namespace judge::exec {
namespace {

TEST(Scheduling, SlotsRespectCoresAndMemory) {
    EXPECT_EQ(slot_count({8, 64_GiB}, 0), 8);
    EXPECT_EQ(slot_count({8, 64_GiB}, 3), 3);
    EXPECT_EQ(slot_count({8, 64_GiB}, 99), 8);
    EXPECT_EQ(slot_count({8, 1_GiB}, 0), 2);
    EXPECT_EQ(slot_count({8, 100_MiB}, 0), 1);
}

TEST(Scheduling, RunsThatDoNotFitInMemoryTogetherTakeTurns) {
    Slots slots(4, 1_GiB);
    std::atomic<int> running = 0;
    ThreadPool(4).for_each(12, [&](std::size_t index) {
        const Slots::Lease lease(slots, index == 5 ? 2_GiB : 600_MiB);
        EXPECT_EQ(++running, 1);
        std::this_thread::sleep_for(1ms);
        --running;
    });
}

TEST(Scheduling, NestedLoopsDoEveryJobOnce) {
    ThreadPool thread_pool(3);
    std::vector<std::atomic<int>> calls(400);
    thread_pool.for_each(20, [&](std::size_t outer) {
        thread_pool.for_each(20, [&](std::size_t inner) { ++calls[outer * 20 + inner]; });
    });
    for (const auto& count : calls) EXPECT_EQ(count, 1);
}

TEST(Scheduling, TheEarliestFailureIsTheOneThrown) {
    const auto job = [](std::size_t index) {
        if (index == 3) std::this_thread::sleep_for(20ms);
        if (index >= 3) throw std::runtime_error(std::to_string(index));
    };
    EXPECT_THAT([&] { ThreadPool(4).for_each(100, job); }, testing::ThrowsMessage<std::runtime_error>("3"));
}

}  // namespace
}  // namespace judge::exec
