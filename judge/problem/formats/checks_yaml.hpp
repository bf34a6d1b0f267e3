#pragma once

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// By the name of the check, and then of the language.
using CheckTools = std::map<std::string, std::map<std::string, CheckTool, std::less<>>, std::less<>>;

const CheckTools& bundled_check_tools();
/// Those, changed by the teacher's file.
const CheckTools& host_check_tools();

/// Reads `checks` into a problem whose groups have been read. Unless the problem names its languages, it is
/// narrowed to those in which every check can be made.
void read_checks(Reader& reader, const Node& root, Problem& problem);

}  // namespace judge::formats
