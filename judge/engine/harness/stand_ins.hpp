#pragma once

#include <set>
#include <string>

#include "judge/engine/harness/compile_errors.hpp"

namespace judge::harness {

/// C definitions of a linker's undefined symbols, which fail when they are used: a function says why, and a
/// variable cannot be touched.
std::string stand_ins_for(const std::set<std::string>& symbols);

/// A class's vtable is made where its first virtual method is defined. If `symbol` is a vtable, this gives
/// the class a first one that is defined, so that only the methods that are missing stay undefined. False if
/// the files have no such class.
bool give_vtable(const std::string& symbol, SourceFiles& files, const Language& language);

/// A line as a string of C or Java.
std::string as_literal(const std::string& line);

}  // namespace judge::harness
