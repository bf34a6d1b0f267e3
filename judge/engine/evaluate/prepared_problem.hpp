#pragma once

#include <map>

#include "judge/engine/toolchain/program.hpp"
#include "judge/engine/toolchain/sources.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::evaluate {

/// What a run has to do besides print the answer.
struct Effects {
    ExitRule exit;
    ErrorsRule errors;
    std::vector<exec::NamedBlob> files;
    bool ignores_output = false;
    std::vector<TypedLine> typed;

    static auto members(const auto& self) {
        return std::tie(self.exit, self.errors, self.files, self.ignores_output, self.typed);
    }
};

/// Those that a run of the reference still has to give.
struct OpenEffects {
    bool exit = false;
    bool errors = false;
    Strings files;
    ReferenceFiles more_files = ReferenceFiles::none;

    bool has_files() const { return !files.empty() || more_files != ReferenceFiles::none; }
    bool has_any() const { return exit || errors || has_files(); }
    static auto members(auto& self) { return std::tie(self.exit, self.errors, self.files, self.more_files); }
};

struct TestData {
    store::Blob input;
    store::Blob answer;
    TestSettings settings;
    /// Put where the submission runs.
    std::vector<exec::NamedBlob> files;
    /// Whether somebody will read the dialogue, which has to be relayed to be kept.
    bool keeps_dialogue = false;
    TestDisplay display;
    Effects effects;
    OpenEffects open;
    toolchain::RuntimeScope scope = toolchain::RuntimeScope::none;

    /// The start of what students may see, once the test is shown to them.
    std::string shown_input(Bytes max) const {
        return display.input ? display.input->substr(0, max.count) : input.read(max);
    }
    std::string shown_answer(Bytes max) const {
        if (!effects.typed.empty())
            return Dialogue{answer.read(), effects.typed}.transcript().substr(0, max.count);
        return display.answer ? display.answer->substr(0, max.count) : answer.read(max);
    }
};

class Check;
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
    /// One for each of the problem's.
    std::vector<std::shared_ptr<const Check>> checks;
};

/// A problem whose tests have all been made.
struct PreparedProblem {
    Problem problem;
    /// One for each of the problem's tests.
    std::vector<TestData> data;
    JudgePrograms programs;
    /// True while a limit is derived from the tests' times, which a resident runtime only estimates.
    bool needs_exact_times = false;

    const TaskType& type() const {
        if (programs.type == nullptr) throw HostError("a problem was run before it had a task type");
        return *programs.type;
    }
};

}  // namespace judge::evaluate
