#pragma once

#include "tests/support/fixture.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/served.hpp"

namespace judge::test {

using std::chrono::hours;

/// For tests of the whole server. When one fails, it shows what the server printed.
class JudgeServer : public testing::Test, public Served {
protected:
    void TearDown() override {
        if (HasFailure() && server) std::printf("The server printed:\n%s\n", server->printed().c_str());
    }
};

/// With `sum` published, and a student in each of two sections.
class JudgeCourse : public JudgeServer {
protected:
    JudgeCourse() {
        start();
        assign();
        ann = add("ann", {"A"});
        bo = add("bo", {"B"});
    }

    Caller ann{""};
    Caller bo{""};
};

inline testing::Matcher<Answer> Is(int status, const std::string& words = "") {
    return testing::Truly(
        [=](const Answer& answer) { return answer.status == status && contains(answer.body, words); });
}

inline void PrintTo(const Answer& answer, std::ostream* stream) {
    *stream << answer.status << ": " << answer.body.substr(0, 3000);
}

}  // namespace judge::test
