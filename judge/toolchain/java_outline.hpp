#pragma once

#include <string>
#include <string_view>

#include "judge/model/language.hpp"

namespace judge::toolchain {

struct JavaOutline {
    /// The name that the file must have, without `.java`. Empty if any will do.
    std::string public_class;
    /// The binary names, with their package, of the classes that declare the method that was sought.
    Strings owners;
};

/// `main` counts only where it is static.
JavaOutline outline_java(std::string_view source, const Language& java, std::string_view method);

}  // namespace judge::toolchain
