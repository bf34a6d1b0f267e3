#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace judge::exporting {

/// Text that LaTeX prints as it is. Beyond ASCII, only a few signs are known; the rest become question marks.
std::string latex_text(std::string_view text);

/// The name by which LaTeX finds a picture, given the statement's. Empty to leave it out.
using PictureFile = std::function<std::string(const std::string&)>;

/// The Markdown of a statement, without its title. Links keep only their words.
std::string latex_from_markdown(std::string_view markdown, const PictureFile& file_of);

}  // namespace judge::exporting
