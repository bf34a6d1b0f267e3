#pragma once

#include "judge/problem/statement/render.hpp"

namespace judge::statement {

/// The LaTeX that the ICPC format asks a judge to show, Polygon's olymp.sty, and the text's own macros. An
/// unknown command stays as it is written.
std::vector<Section> render_latex(std::string_view text, std::string_view language,
                                  const FileAddress& address_of);

}  // namespace judge::statement
