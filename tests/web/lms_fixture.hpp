#pragma once

#include "tests/support/mock_lms.hpp"
#include "tests/web/fixture.hpp"

namespace judge::test {

/// Course 1 is connected to an LMS whose IDs are trusted, and its link `week-1` opens assignment 1.
class JudgeLms : public JudgeCourse {
protected:
    JudgeLms() {
        lms.register_with(*this);
        lms.connect(*this);
    }

    /// A student's launch of `week-1`. Their subject is their ID with `lms-` before it.
    static json learner(const std::string& id, const json& more = json::object()) {
        json wish{{"sub", "lms-" + id}, {"id", id}, {"roles", {"membership#Learner"}}, {"link", "week-1"}};
        wish.update(more);
        return wish;
    }
    Answer launch(const json& wish) { return lms.launch(visitor = Caller(url), wish); }
    json me() { return visitor.get("/api/v1/me").json(); }

    MockLms lms;
    Caller visitor{url};
};

}  // namespace judge::test
