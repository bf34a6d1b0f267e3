#pragma once

#include <string>
#include <string_view>

#include "judge/course/classroom/grades.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::report {

/// The judge's words to a student, in their language.
class Translator {
public:
    /// "en" or "ko".
    explicit Translator(std::string_view language) : language_(language) {}

    std::string operator()(const UserMessage& message) const { return message.in(language_); }
    /// As for `tr`.
    template <std::size_t Size, class... Arguments>
    std::string operator()(const char (&id)[Size], const Arguments&... arguments) const {
        return tr(id, arguments...).in(language_);
    }
    /// Finished text has no id to look up.
    std::string operator()(const std::string&) const = delete;

    /// The judge's advice and the compiler's warnings, cut short, if the submission failed; otherwise empty.
    /// Anybody may see them, since they quote only the submission.
    std::string warnings(const Result& result) const;

    /// For staff: a line of the log or a note on a grade, which are kept in English.
    std::string phrase(const std::string& english) const;
    /// The same for several, with semicolons between them.
    std::string phrases(const std::string& english) const;

    bool translates() const { return language_ == "ko"; }

    /// How lateness and adjustments changed a score; one line for each.
    Strings score_notes(const classroom::TaskGrade& grade) const;
    std::string adjustment(const classroom::AppliedAdjustment& adjustment) const;
    /// The verdict in words, or why there is none.
    std::string status_text(const classroom::TaskGrade& grade) const;
    /// Only the names that the judge gives are translated.
    std::string group_title(const std::string& name) const;
    /// "Test 3" for a hidden test, whose own name could say too much.
    std::string test_title(const Result& result, const TestResult& test, bool is_shown) const;

private:
    std::string language_;
};

/// A score, or "?" where it is not settled.
std::string score_text(std::optional<double> score);

}  // namespace judge::report
