#pragma once

#include "judge/course/report/terminal.hpp"
#include "judge/problem/model/problem.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::report {

/// What `judge run` shows: a row for each test as it comes, then the details and the score.
class RunText {
public:
    RunText(const Terminal& terminal, const Problem& problem) : terminal_(terminal) { fit(problem); }

    /// Again, once a problem whose tests were not known has been prepared.
    void fit(const Problem& problem);

    void test(const TestResult& test) const;
    void conclusion(const Result& result) const;

private:
    void details(const Result& result) const;
    void findings(const Result& result) const;
    void groups(const Result& result) const;

    const Terminal& terminal_;
    bool tests_are_code_ = false;
    std::size_t name_width_ = 0;
};

/// Input, expected and found, with the first difference marked.
void print_transcript(const Terminal& terminal, const Transcript& transcript, bool is_code);

/// "isolation: full; accounting by cgroup".
std::string describe_protection(std::string_view isolation, std::string_view accounting);

}  // namespace judge::report
