#include "judge/engine/evaluate/decide.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace judge::evaluate {
namespace {

using sandbox::ExceededLimit;
using sandbox::RunResult;

const sandbox::Limits limits{.cpu = 1s, .wall = 3s};

Verdict verdict_of(const RunResult& run_result) {
    return decide(run_result, limits, {.out_of_memory = "^MemoryError"}).value_or(Outcome()).verdict;
}

TEST(Deciding, ALimitOutranksHowTheProgramEnded) {
    EXPECT_EQ(verdict_of({.cpu = 1s}), Verdict::AC);
    EXPECT_EQ(verdict_of({.cpu = 1001ms}), Verdict::TLE);
    EXPECT_EQ(verdict_of({.signal = SIGSEGV, .cpu = 1001ms}), Verdict::TLE);
    EXPECT_EQ(verdict_of({.exceeded = ExceededLimit::memory, .signal = SIGKILL}), Verdict::MLE);
    EXPECT_EQ(verdict_of({.exceeded = ExceededLimit::output}), Verdict::OLE);
    EXPECT_EQ(verdict_of({.exit_code = 1, .errors = "MemoryError"}), Verdict::MLE);
    EXPECT_EQ(verdict_of({.errors = "MemoryError"}), Verdict::AC);
}

TEST(Deciding, AHostErrorOutranksEverything) {
    EXPECT_EQ(verdict_of({.exceeded = ExceededLimit::wall, .exit_code = 1, .host_error = "busy"}),
              Verdict::JE);
}

TEST(Deciding, ThePublicMessageCarriesNothingThatTheProgramChose) {
    const Outcome outcome = *decide({.exit_code = 77, .errors = "ValueError: hidden input"}, limits, {});
    EXPECT_EQ(outcome.message, "exited with code 77: ValueError: hidden input");
    EXPECT_EQ(outcome.public_message.english(), "exited with an error");
}

TEST(Deciding, OnlyDoubtfulFailuresAreRunAgain) {
    EXPECT_TRUE(deserves_another_run({.cpu = 1100ms}, limits));
    EXPECT_TRUE(deserves_another_run({.exceeded = ExceededLimit::wall, .wall = 5s, .starved = 2s}, limits));
    EXPECT_FALSE(deserves_another_run({.exceeded = ExceededLimit::wall, .wall = 3s, .starved = 1ms}, limits));
    EXPECT_FALSE(deserves_another_run(
        {.exceeded = ExceededLimit::cpu, .signal = SIGKILL, .cpu = stopping_time(1s)}, limits));
    EXPECT_FALSE(deserves_another_run({.cpu = 999ms}, limits));
}

}  // namespace
}  // namespace judge::evaluate
