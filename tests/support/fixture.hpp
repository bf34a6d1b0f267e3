#pragma once

#include <gmock/gmock.h>

#include "tests/support/workspace.hpp"

namespace judge::test {

using nlohmann::json;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// For tests of the whole program.
class Judge : public testing::Test, public Workspace {
protected:
    /// Writes a submission of one file, and judges it.
    json graded(const std::string& problem, const std::string& name, const std::string& text) {
        write(name, text);
        return run(problem, name);
    }
};

/// Matches the JSON of `judge run` by its verdict, and by words in the message that explains it.
inline testing::Matcher<json> Gets(const std::string& verdict, const std::string& words = "") {
    const auto summary = [](const json& result) {
        std::string text =
            result.at("verdict").get<std::string>() + ": " + result.at("message").get<std::string>();
        for (const json& test : result.at("tests")) text += test.at("message").get<std::string>();
        return text;
    };
    return testing::ResultOf(summary, AllOf(testing::StartsWith(verdict + ":"), HasSubstr(words)));
}

/// One key of each element, as text.
inline Strings column(const json& list, const std::string& key) {
    Strings values;
    for (const json& item : list)
        values.push_back(item.at(key).is_string() ? item.at(key).get<std::string>() : item.at(key).dump());
    return values;
}

/// Each test's verdict, in order.
inline std::string verdicts(const json& result) { return join(column(result.at("tests"), "verdict"), " "); }

inline const std::string sum_in_c = R"(#include <stdio.h>
int main(void) { long a, b; if (scanf("%ld %ld", &a, &b) != 2) return 1; printf("%ld\n", a + b); return 0; }
)";

}  // namespace judge::test

namespace nlohmann {
inline void PrintTo(const json& value, std::ostream* stream) { *stream << value.dump().substr(0, 1500); }
}  // namespace nlohmann
