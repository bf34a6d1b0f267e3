#pragma once

#include "judge/problem/model/language.hpp"
#include "judge/runner/exec/executor.hpp"

namespace judge::doctor {

struct Guarantee {
    std::string name;
    /// What a submission cannot do, in plain words.
    std::string promise;
    bool holds = false;
    /// Whether the file isolation in force is meant to give it.
    bool is_expected = true;
};

/// Runs a real program against each guarantee.
std::vector<Guarantee> probe_guarantees(exec::Executor& executor);

struct LanguageCheck {
    std::string name;
    std::string title;
    bool is_available = false;
    std::string version;
    std::string path;
    /// What is wrong, and how to repair it.
    std::string message;
};

struct DoctorReport {
    sandbox::Protection protection;
    /// Why no program can be isolated here, if none can.
    std::string refusal;
    std::size_t jobs = 0;
    std::string cache_folder;
    std::vector<Guarantee> guarantees;
    std::vector<LanguageCheck> languages;
    /// For teachers' suites. The path is of the interpreter that has it, or of its own files.
    std::vector<LanguageCheck> frameworks;
    /// How to get what does not hold.
    Strings advice;

    /// Whether programs are isolated, and all that the level promises holds.
    bool is_sound() const;
};

/// Probes each guarantee, and compiles and runs a program in each language.
DoctorReport run_checks(const exec::Settings& settings, const Languages& languages);

}  // namespace judge::doctor
