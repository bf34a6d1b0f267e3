#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::statement {

std::string escape_html(std::string_view text);

/// Makes well-formed HTML of words, styles and blocks, in whatever order they come. Paragraphs, list items
/// and cells open with their first word.
class HtmlWriter {
public:
    enum class Block { list, numbered_list, table, quotation, heading, subheading };

    void text(std::string_view words) { markup(escape_html(words)); }
    /// A whole element that stands among words.
    void markup(std::string_view html);
    void space() { needs_space_ = has_words_; }
    void end_paragraph();
    /// In a table, ends the row.
    void end_line();
    void preformatted(std::string_view code);

    /// What follows is inside this element, until `drop_styles`. `attributes` is HTML.
    void add_style(std::string_view tag, const std::string& attributes = "");
    std::size_t style_count() const { return styles_.size(); }
    void drop_styles(std::size_t kept);

    void open(Block block);
    std::size_t block_count() const { return blocks_.size(); }
    void close_blocks(std::size_t kept);
    /// Ends the list's item, or the table's cell. The next has these attributes.
    void next_item(std::string attributes = "");
    void end_cell();

    /// Closes everything, and starts anew.
    std::string take();

private:
    struct Style {
        std::string_view tag;
        std::string attributes;
    };
    struct OpenBlock {
        Block kind;
        bool has_item = false;
        bool has_row = false;
        std::string item_attributes;
    };

    bool is_in(Block kind) const { return !blocks_.empty() && blocks_.back().kind == kind; }
    void open_item();
    void close_styles(std::size_t kept);
    void end_words();

    std::string html_;
    std::vector<Style> styles_;
    /// How many of the styles have had their tags written.
    std::size_t written_styles_ = 0;
    std::vector<OpenBlock> blocks_;
    bool has_paragraph_ = false;
    bool has_words_ = false;
    bool needs_space_ = false;
};

}  // namespace judge::statement
