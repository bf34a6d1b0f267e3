#pragma once

#include "judge/problem/model/language.hpp"

namespace judge::toolchain {

struct JavaOutline {
    /// The name that the file must have, without `.java`. Empty if any will do.
    std::string public_class;
    /// The binary names, with their package, of the classes that declare the method that was sought.
    Strings owners;
    /// The owners of `main` have only a form that Java 21 brought, such as `void main()`.
    bool has_new_main = false;
    /// `main` stands outside any class, so the file's name is the class's. Its owner is then empty.
    bool has_unnamed_class = false;
};

/// Where some class has `public static void main(String[])`, other forms of `main` do not count.
JavaOutline outline_java(std::string_view source, const Language& java, std::string_view method);

}  // namespace judge::toolchain
