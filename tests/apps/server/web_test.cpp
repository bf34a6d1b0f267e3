#include <gmock/gmock.h>

#include "judge/apps/server/http/address.hpp"
#include "judge/apps/server/http/rate_limiter.hpp"
#include "judge/common/base/bundled.hpp"
#include "judge/common/base/encoding.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/course/report/translator.hpp"

namespace judge::server {
namespace {

TEST(Addresses, RangesHoldWhatTheySay) {
    EXPECT_TRUE(is_in_range("10.1.255.3", "10.1.0.0/16"));
    EXPECT_FALSE(is_in_range("10.2.0.0", "10.1.0.0/16"));
    EXPECT_TRUE(is_in_range("2001:db8::5", "2001:db8::/32"));
    EXPECT_FALSE(is_in_range("2001:db8::5", "0.0.0.0/0"));
    for (const char* faulty : {"", "10.1", "10.1.0.0/33", "10.1.0.0/", "room"})
        EXPECT_FALSE(is_address_range(faulty)) << faulty;
}

TEST(Throttles, AllowABurstAndThenARate) {
    RateLimiter throttle(2, 10s);
    const Instant start = now();
    const std::vector allowed{throttle.allows("a", start),       throttle.allows("a", start),
                              throttle.allows("a", start + 9s),  throttle.allows("b", start + 9s),
                              throttle.allows("a", start + 10s), throttle.allows("a", start + 10s)};
    EXPECT_THAT(allowed, testing::ElementsAre(true, true, false, true, true, false));
}

TEST(Korean, EveryMarkedPhraseOfAPageIsTranslated) {
    std::size_t count = 0;
    for (const BundledFile& file : bundled_files()) {
        for (const std::string_view phrase :
             Regex(R"(\[\[(.*?)\]\])").captures(file.name.ends_with(".html") ? file.text : "")) {
            EXPECT_FALSE(is_ascii(UserMessage(phrase, {}).in("ko"))) << phrase;
            ++count;
        }
    }
    EXPECT_GT(count, 50);
}

}  // namespace
}  // namespace judge::server
