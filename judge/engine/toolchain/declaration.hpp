#pragma once

#include "judge/problem/model/language.hpp"
#include "judge/problem/model/signature.hpp"

namespace judge::toolchain {

/// In C, C++ or Java.
std::string type_name(const ValueType& type, const Language& language);
/// The first line of the function that the language's driver calls, as a student would write it.
std::string declaration_of(const Signature& function, const Language& language);

}  // namespace judge::toolchain
