#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Statements as safe HTML: a statement can hold no tags of its own and no script. Mathematics is left in
// `x-equation` elements. Time and memory are linear in the text.

namespace judge::statement {

/// How a statement refers to a file.
enum class Use { picture, link };

/// The address of a file, by the name that the statement has for it. Empty if there is none.
using FileAddress = std::function<std::string(const std::string& name, Use)>;

/// A statement is cut where it asks for samples.
struct Section {
    enum class Samples { next, remaining };

    std::string html;
    /// Those to show after it. The last section has all that remain.
    Samples samples = Samples::remaining;
};

/// `format` is the extension of the statement's file. `language`, "en" or "ko", is that of its headings.
std::vector<Section> render(std::string_view format, std::string_view text, std::string_view language,
                            const FileAddress& address_of);

/// Whether a link is safe to keep as it is.
bool is_web_link(std::string_view target);

// The formats that `render` chooses among.

/// The LaTeX that the ICPC format asks a judge to show, Polygon's olymp.sty, and the text's own macros. An
/// unknown command stays as it is written.
std::vector<Section> render_latex(std::string_view text, std::string_view language,
                                  const FileAddress& address_of);

/// CommonMark with tables, footnotes and mathematics. A title on the first line is dropped: pages have it.
std::vector<Section> render_markdown(std::string_view text, const FileAddress& address_of);

/// Keeps the words, paragraphs, list items and pictures of a page, and Polygon's `$$$` mathematics.
std::string markdown_from_html(std::string_view html);

}  // namespace judge::statement
