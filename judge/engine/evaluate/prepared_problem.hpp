#pragma once

#include <map>

#include "judge/engine/toolchain/program.hpp"
#include "judge/engine/toolchain/sources.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::evaluate {

struct TestData {
    store::Blob input;
    store::Blob answer;
    TestSettings settings;
    /// Put where the submission runs.
    std::vector<exec::NamedBlob> files;
    /// Whether somebody will read the dialogue, which has to be relayed to be kept.
    bool keeps_dialogue = false;
    TestDisplay display;

    /// The start of what students may see, once the test is shown to them.
    std::string shown_input(Bytes max) const {
        return display.input ? display.input->substr(0, max.count) : input.read(max);
    }
    std::string shown_answer(Bytes max) const {
        return display.answer ? display.answer->substr(0, max.count) : answer.read(max);
    }
};

class TaskType;

/// The task type, and the author's programs and files that take part in judging, ready for use.
struct JudgePrograms {
    const TaskType* type = nullptr;
    /// One for each of the problem's.
    std::vector<std::shared_ptr<const toolchain::Program>> checkers;
    std::shared_ptr<const toolchain::Program> interactor;
    std::shared_ptr<const toolchain::Program> grader;
    /// By the name of the language; the empty name is for all the others.
    std::map<std::string, std::vector<toolchain::SourceFile>> included;
    /// Those of them that lie where the submission runs, byte for byte.
    std::map<std::string, std::vector<exec::NamedBlob>> working_files;
};

/// A problem whose tests have all been made.
struct PreparedProblem {
    Problem problem;
    /// One for each of the problem's tests.
    std::vector<TestData> data;
    JudgePrograms programs;

    const TaskType& type() const {
        if (programs.type == nullptr) throw HostError("a problem was run before it had a task type");
        return *programs.type;
    }
};

}  // namespace judge::evaluate
