#pragma once

#include <map>

#include "judge/model/problem.hpp"
#include "judge/toolchain/program.hpp"
#include "judge/toolchain/sources.hpp"

namespace judge::evaluate {

struct TestData {
    store::Blob input;
    store::Blob answer;
    TestSettings settings;
    /// Put where the submission runs.
    std::vector<exec::NamedBlob> files;
    /// Whether somebody will read the dialogue, which has to be relayed to be kept.
    bool keeps_dialogue = false;
};

/// The author's programs and files that take part in judging, ready for use.
struct Equipment {
    /// One for each of the problem's.
    std::vector<std::shared_ptr<const toolchain::Program>> checkers;
    std::shared_ptr<const toolchain::Program> interactor;
    std::shared_ptr<const toolchain::Program> grader;
    /// By the name of the language; the empty name is for all the others.
    std::map<std::string, std::vector<toolchain::SourceFile>> included;
};

/// A problem whose tests have all been made.
struct PreparedProblem {
    Problem problem;
    /// One for each of the problem's tests.
    std::vector<TestData> data;
    Equipment equipment;
};

}  // namespace judge::evaluate
