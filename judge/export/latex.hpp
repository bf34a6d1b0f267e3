#pragma once

#include <string>
#include <string_view>

namespace judge::exporting {

/// Text that LaTeX prints as it is. Beyond ASCII, only a few signs are known; the rest become question marks.
std::string latex_text(std::string_view text);

/// The Markdown of a statement: headings below the title, lists, code, emphasis and `$` mathematics.
std::string latex_from_markdown(std::string_view markdown);

}  // namespace judge::exporting
