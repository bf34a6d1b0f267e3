#pragma once

#include <vector>

#include "judge/model/problem.hpp"
#include "judge/store/blob.hpp"

namespace judge::evaluate {

struct TestData {
    store::Blob input;
    store::Blob answer;
};

/// A problem whose tests have all been made.
struct PreparedProblem {
    Problem problem;
    /// One for each of the problem's tests.
    std::vector<TestData> data;
};

}  // namespace judge::evaluate
