#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "judge/common/base/user_message.hpp"

namespace judge {

enum class Verdict { AC, WA, TLE, MLE, OLE, RE, CE, JE };

/// "AC", "WA" and so on.
std::string_view to_string(Verdict verdict);
/// "accepted", "wrong answer" and so on.
UserMessage in_words(Verdict verdict);
std::optional<Verdict> parse_verdict(std::string_view text);

/// All but CE and JE.
inline std::vector<Verdict> verdicts_of_a_run() {
    return {Verdict::AC, Verdict::WA, Verdict::TLE, Verdict::MLE, Verdict::OLE, Verdict::RE};
}

}  // namespace judge
