#pragma once

#include "judge/engine/evaluate/prepared_problem.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::authoring {

/// "WA or TLE".
std::string any_of_these(const std::vector<Verdict>& verdicts);

/// How the result departs from what is expected of the solution; empty if it does not.
std::string mismatch_in(const evaluate::PreparedProblem& prepared, const ListedSolution& solution,
                        const Result& result);

}  // namespace judge::authoring
