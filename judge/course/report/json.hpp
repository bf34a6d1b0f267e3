#pragma once

#include <string>
#include <vector>

#include "judge/course/report/class_summary.hpp"
#include "judge/engine/authoring/harden.hpp"
#include "judge/engine/authoring/stress.hpp"
#include "judge/engine/authoring/verify.hpp"
#include "judge/engine/doctor/doctor.hpp"

// What each command prints under --json. The keys are a contract: add to them, and change none.

namespace judge::report {

std::string run_json(const Problem& problem, const Result& result,
                     const std::optional<authoring::StressResult>& smallest);
std::string generate_json(const evaluate::PreparedProblem& prepared, const std::string& folder,
                          const sandbox::Protection& protection);
std::string verify_json(const std::vector<authoring::Verification>& verifications,
                        const sandbox::Protection& protection);
std::string export_json(const std::string& target, const std::string& path, std::size_t files);
std::string doctor_json(const doctor::DoctorReport& report);

/// For a command that could not do its job. `kind` is "mistake" or "judge_error".
std::string failure_json(std::string_view kind, const Diagnostics& diagnostics);

std::string stress_json(const authoring::StressResult& result, std::string_view isolation);
std::string harden_json(const authoring::Hardening& hardening, const std::vector<GradeChange>& changes,
                        const std::string& written_to, std::string_view isolation);
/// `inferred` is the YAML of an input description, or empty.
std::string new_json(const Strings& files, const std::string& inferred);

}  // namespace judge::report
