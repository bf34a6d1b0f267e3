#pragma once

#include "judge/engine/harness/assembly.hpp"
#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::task_types {

/// A text that a test gives once for all languages, or for each of some.
struct PerLanguage {
    struct Entry {
        /// `other` for all.
        harness::Syntax syntax = harness::Syntax::other;
        std::string text;

        static auto members(auto& self) { return std::tie(self.syntax, self.text); }
    };

    std::vector<Entry> entries;

    /// Null if it has none for this language.
    const std::string* in(harness::Syntax syntax) const;
    static auto members(auto& self) { return std::tie(self.entries); }
};

/// What a test with `code` states. It is kept, packed, in the test's settings.
struct CodeTest {
    PerLanguage code;
    /// As JSON, in the format of harness/value.hpp.
    std::optional<std::string> returns;
    PerLanguage equals;
    /// An empty text stands for any exception.
    PerLanguage raises;
    bool states_output = false;
    /// All that is expected of it, as an export has worked that out.
    std::optional<std::string> answer;
    /// Among the problem's tests.
    std::size_t number = 0;

    bool states_value() const { return returns || !equals.entries.empty(); }
    static auto members(auto& self) {
        return std::tie(self.code, self.returns, self.equals, self.raises, self.states_output, self.answer,
                        self.number);
    }
};

struct CodeSettings {
    /// By the language of each.
    std::map<harness::Syntax, toolchain::SourceFile> preludes;
    /// The language that the tests are first written in, if the problem tells.
    std::optional<harness::Syntax> syntax;
    /// What the tests import the submission as; empty if they do not.
    std::string module;
};

inline const CodeSettings& code_settings_of(const Problem& problem) {
    return std::any_cast<const CodeSettings&>(problem.type_settings);
}
inline CodeTest code_test_of(const TestSettings& settings) {
    return unpack<CodeTest>(settings.type_settings);
}

/// The first `code` key of a written test; null if there is none.
const formats::Node* find_code_key(const formats::Node& node);
void read_code_settings(formats::Reader& reader, const formats::Node& root, Problem& problem);
void read_code_test(formats::Reader& reader, const formats::Node& node, const Problem& problem,
                    TestSpec& test);
/// Numbers the tests, and narrows the problem's languages to those that all of them have.
void finish_code_tests(formats::Reader& reader, const formats::Node& root, Problem& problem);

}  // namespace judge::task_types
