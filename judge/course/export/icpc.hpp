#pragma once

#include "judge/course/export/bundle.hpp"
#include "judge/engine/prepare/author_tools.hpp"

namespace judge::exporting {

/// An ICPC package in the legacy format, which every tool reads; with several passes, in the newer one. It
/// runs the solutions to file each under its verdict. Throws a UserError that names what the format lacks.
Bundle icpc_package(prepare::AuthorTools& tools, const evaluate::PreparedProblem& prepared,
                    Diagnostics& warnings);

// Its parts.

/// Letters, digits, dots, dashes and underscores, as the format asks of a file's name.
std::string icpc_name(std::string_view name);
bool is_pass_or_fail(const Problem& problem);
/// Whether the default output validator will not do.
bool needs_output_validator(const Problem& problem);

void add_icpc_data(Bundle& bundle, const evaluate::PreparedProblem& prepared);
void add_icpc_input_validators(Bundle& bundle, const Problem& problem);
void add_icpc_output_validator(Bundle& bundle, const std::string& path, const Problem& problem);

}  // namespace judge::exporting
