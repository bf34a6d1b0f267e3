#pragma once

#include "judge/problem/formats/icpc.hpp"

// What an ICPC package shows to students.

namespace judge::formats {

/// The statements, the title that a LaTeX one gives, and `attachments/`.
void read_icpc_statements(Package& package);

/// What is shown and offered in place of the files of the test at `stem`, a path with no extension.
void read_icpc_display(Package& package, const IcpcConfig& head, const std::string& stem, TestSpec& test);

}  // namespace judge::formats
