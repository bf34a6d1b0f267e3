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
    explicit Translator(std::string_view language) : is_korean_(language == "ko") {}

    /// Takes the English, line by line. A line that is not in the catalogue stays as it is. So does what a
    /// line quotes, and everything from a compiler's first line on.
    std::string operator()(std::string_view english) const;

    /// The judge's advice and the compiler's warnings, cut short, if the submission failed; otherwise empty.
    /// Anybody may see them, since they quote only the submission.
    std::string warnings(const Result& result) const;
    std::string warnings_heading() const { return (*this)("Warnings, which may show the cause"); }

    bool translates() const { return is_korean_; }

    /// How lateness and adjustments changed a score; one line for each.
    Strings score_notes(const classroom::TaskGrade& grade) const;
    std::string adjustment(const classroom::AppliedAdjustment& adjustment) const;
    /// The verdict in words, or why there is none.
    std::string status_text(const classroom::TaskGrade& grade) const;
    /// "Test 3" for a hidden test, whose own name could say too much.
    std::string test_title(const Result& result, const TestResult& test, bool is_shown) const;

private:
    bool is_korean_;
};

/// A score, or "?" where it is not settled.
std::string score_text(std::optional<double> score);

}  // namespace judge::report
