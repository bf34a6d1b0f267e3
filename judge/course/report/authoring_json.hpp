#pragma once

#include "judge/course/report/class_summary.hpp"
#include "judge/engine/authoring/harden.hpp"

// The keys are a contract: add to them, and change none.

namespace judge::report {

std::string stress_json(const authoring::StressResult& result, std::string_view isolation);
std::string harden_json(const authoring::Hardening& hardening, const std::vector<GradeChange>& changes,
                        const std::string& written_to, std::string_view isolation);
std::string new_json(const Strings& files);

}  // namespace judge::report
