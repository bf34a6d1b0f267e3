#pragma once

#include "judge/problem/formats/package.hpp"

// The ICPC (Kattis) problem package format, legacy and 2025-09, with DOMjudge's additions.

namespace judge::formats {

bool is_icpc_package(const std::string& folder);
/// Throws a UserError that lists every fault.
Problem read_icpc_package(const std::string& folder);

/// What problem.yaml says that the readers of the other parts need.
struct IcpcConfig {
    bool is_legacy = true;
    bool is_scoring = false;
    bool validator_scores = false;
    Strings validator_flags;
};

/// `data/`: the tests, their groups and their points. The programs have been read.
void read_icpc_data(Package& package, const IcpcConfig& head);
/// `submissions/`, and what is expected of each.
void read_icpc_submissions(Package& package, const IcpcConfig& head);

}  // namespace judge::formats
