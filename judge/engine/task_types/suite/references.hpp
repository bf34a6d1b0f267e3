#pragma once

#include <string>
#include <vector>

#include "judge/engine/toolchain/sources.hpp"
#include "judge/problem/model/language.hpp"

namespace judge::task_types {

/// What a file of the suite refers to.
struct Reference {
    std::string name;
    /// Where such a file would be, from the folder of the one that refers to it.
    Strings paths;
    int line = 0;
    /// It counts only if it is the suite's subject, or lies beside it.
    bool is_likely_library = false;
};

/// `subject` is the name of the module that the suite seems to test.
std::vector<Reference> python_references(const toolchain::SourceFile& file, const std::string& subject);
std::vector<Reference> cpp_references(const toolchain::SourceFile& file);
std::vector<Reference> java_references(const toolchain::SourceFile& file, const Language& java);

}  // namespace judge::task_types
