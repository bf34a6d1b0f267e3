#pragma once

#include "judge/problem/formats/icpc_scoring.hpp"

// The arguments that an ICPC package gives to submissions and validators, in each form that they take.

namespace judge::formats {

/// A list as it is, or the words of a text. Anything else is a fault.
Strings read_icpc_words(Package& package, const Node* node);

/// Those of one test: for the submission, the output validators and each input validator.
void read_icpc_arguments(Package& package, const IcpcConfig& head, const IcpcSettings& settings,
                         TestSpec& test);

}  // namespace judge::formats
