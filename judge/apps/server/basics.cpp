#include "judge/apps/server/basics.hpp"

#include <array>
#include <cstdio>
#include <ctime>

#include "judge/common/base/printable.hpp"

namespace judge::server {

std::string iso_text(Instant instant) {
    const std::time_t seconds = instant.time_since_epoch().count();
    std::tm parts{};
    gmtime_r(&seconds, &parts);
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &parts)};
}

void log_for_operator(const std::string& line) {
    std::fprintf(stderr, "%s %s\n", iso_text(now()).c_str(), printable_line(line).c_str());
}

}  // namespace judge::server
