#pragma once

#include <optional>

#include "judge/common/base/text.hpp"

namespace judge::toolchain {

/// What a Java class file declares and refers to. Names are in the JVM's form, as in `java/lang/String`.
struct ClassFile {
    struct Member {
        std::string owner;
        std::string name;
        std::string descriptor;
    };

    std::string name;
    /// Empty for none.
    std::string superclass;
    bool is_interface = false;
    Strings methods;
    /// Every field and method that its code can use.
    std::vector<Member> references;
    /// The descriptor of each type that it may cast a value to, or take as a lambda's parameter. It may list
    /// some others.
    Strings cast_types;
};

/// Empty if it is damaged, or has a kind of constant that Java 21 does not.
std::optional<ClassFile> read_class_file(std::string_view bytes);

}  // namespace judge::toolchain
