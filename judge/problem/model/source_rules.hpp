#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/common/base/user_message.hpp"
#include "judge/problem/model/language.hpp"

namespace judge {

/// The source must have one of the phrases, or none of them. A phrase is one token or several: `sort`,
/// `Arrays.sort`, `<algorithm>`.
struct SourceRule {
    bool is_required = false;
    Strings phrases;
    /// Empty for every language.
    std::string language;
    Location location;
};

/// One line for each rule that the files break. Comments and strings do not count.
UserMessage check_source_rules(const std::vector<SourceRule>& rules,
                               const std::vector<std::string_view>& files, const Language& language);

}  // namespace judge
