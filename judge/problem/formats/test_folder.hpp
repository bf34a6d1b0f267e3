#pragma once

#include <string>
#include <vector>

#include "judge/problem/model/problem.hpp"

namespace judge::formats {

struct TestFiles {
    /// The subfolder that holds the test; empty at the top.
    std::string subfolder;
    std::string name;
    std::string input;
    /// Empty if it has none.
    std::string answer;
};

/// Pairs the inputs and answers below a folder by name, in natural order: `1.in` with `1.out` or `1.ans`,
/// `input3.txt` with `output3.txt`, `input/a.txt` with `output/a.txt`, `01` with `01.a`.
/// Ambiguous pairs are errors. Unpaired files are left out with a warning, but for inputs when
/// `answers_are_optional`.
std::vector<TestFiles> find_tests(const std::string& folder, bool answers_are_optional, Diagnostics& faults);

/// A folder of tests as a whole problem. Each subfolder is a group; one named `sample` or `samples` is shown.
Problem read_plain_folder(const std::string& folder);

}  // namespace judge::formats
