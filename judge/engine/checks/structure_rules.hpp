#pragma once

#include "judge/problem/model/checks.hpp"
#include "judge/problem/model/result.hpp"

// A language's parser prints a line for each fact about the syntax tree: `FILE:LINE: KIND OWNER NAME TARGET`.
// OWNER and TARGET are ids of functions, and `-` stands for none. The kinds are:
//
//   function                  OWNER is its own id, and NAME is qualified with dots
//   call, maybe_call          of NAME; TARGET is the callee if the submission defines it
//   global, uses_global       a variable that can change, and a function's use of one
//   import                    of a module, a class or a header
//   for while comprehension goto break continue if switch lambda class try

namespace judge::checks {

struct Fact {
    std::string file;
    int line = 0;
    std::string kind;
    std::string owner;
    std::string name;
    std::string target;
};

/// In the order of the source.
std::vector<Finding> breaches_of(const StructureRules& rules, const std::vector<Fact>& facts);

}  // namespace judge::checks
