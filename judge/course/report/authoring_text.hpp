#pragma once

#include "judge/course/report/class_summary.hpp"
#include "judge/course/report/terminal.hpp"
#include "judge/engine/authoring/harden.hpp"
#include "judge/engine/authoring/verify.hpp"

namespace judge::report {

void print_stress(const Terminal& terminal, const authoring::StressResult& result);

/// `written_to` is empty if the new tests were not written.
void print_hardening(const Terminal& terminal, const authoring::Hardening& hardening,
                     const std::vector<GradeChange>& changes, const std::string& written_to,
                     bool has_searched);

void print_verification(const Terminal& terminal, const authoring::Verification& verification);

}  // namespace judge::report
