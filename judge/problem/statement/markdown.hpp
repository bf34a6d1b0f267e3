#pragma once

#include "judge/problem/statement/render.hpp"

namespace judge::statement {

/// CommonMark with tables, footnotes and mathematics. A title on the first line is left out, as pages have
/// it.
std::vector<Section> render_markdown(std::string_view text, const FileAddress& address_of);

/// Keeps the words, paragraphs, list items and pictures of a page, and Polygon's `$$$` mathematics.
std::string markdown_from_html(std::string_view html);

}  // namespace judge::statement
