#include "judge/runner/sandbox/interaction_clock.hpp"

#include <gmock/gmock.h>

namespace judge::sandbox {
namespace {

/// An interaction with a wall limit of 3 s, looked at every 20 ms.
class InteractionClockTest : public testing::Test {
protected:
    /// Goes on for that long, with the partner running for `percent` of it and starved for the rest. Returns
    /// whether time has run out.
    bool go_on(Duration length, bool exchanges, int percent = 100) {
        for (const Duration end = now + length; now < end && !clock.has_run_out();) {
            now += 20ms;
            partner.cpu += 200us * percent;
            partner.starved += 200us * (100 - percent);
            program.writes = partner.writes += exchanges ? 1 : 0;
            clock.sample(now, program, partner, false);
        }
        return clock.has_run_out();
    }

    Duration now{};
    Progress program;
    Progress partner;
    InteractionClock clock{{.cpu = 1s, .wall = 3s}, now};
};

TEST_F(InteractionClockTest, AnEndlessInteractionEndsBetweenTwoAndThreeWallLimits) {
    EXPECT_FALSE(go_on(6s, true));
    EXPECT_TRUE(go_on(1s, true));
}

TEST_F(InteractionClockTest, AlsoWithAQuarterOfACore) {
    EXPECT_FALSE(go_on(6s, true, 25));
    EXPECT_TRUE(go_on(3s, true, 25));
}

TEST_F(InteractionClockTest, AHostThatHardlyRunsThemIsNotTheProgramsFault) {
    EXPECT_FALSE(go_on(20s, true, 2));
}

TEST_F(InteractionClockTest, ThePartnerMayTakeLongToLoadAndToCheck) {
    EXPECT_FALSE(go_on(10s, false));
    EXPECT_FALSE(go_on(2s, true));
    EXPECT_FALSE(go_on(10s, false));
    EXPECT_FALSE(go_on(1s, true));
}

}  // namespace
}  // namespace judge::sandbox
