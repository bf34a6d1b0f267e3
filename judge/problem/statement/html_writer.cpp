#include "judge/problem/statement/html_writer.hpp"

#include <array>
#include <utility>

namespace judge::statement {
namespace {

/// Styles are written again in each paragraph, so their number and size have a bound.
constexpr std::size_t max_styles = 8;
constexpr std::size_t max_blocks = 32;

std::string tag_of(HtmlWriter::Block block) {
    return std::array{"ul", "ol", "table", "blockquote", "h2", "h3"}.at(static_cast<std::size_t>(block));
}

}  // namespace

std::string escape_html(std::string_view text) {
    std::string html;
    for (const char c : text) {
        switch (c) {
            case '<': html += "&lt;"; break;
            case '>': html += "&gt;"; break;
            case '&': html += "&amp;"; break;
            case '"': html += "&quot;"; break;
            default: html += c;
        }
    }
    return html;
}

void HtmlWriter::markup(std::string_view html) {
    open_item();
    if (!has_paragraph_ && (blocks_.empty() || is_in(Block::quotation))) {
        html_ += "<p>";
        has_paragraph_ = true;
    }
    if (std::exchange(needs_space_, false)) html_ += ' ';
    for (; written_styles_ < styles_.size(); ++written_styles_)
        html_.append("<").append(styles_[written_styles_].tag).append(styles_[written_styles_].attributes) +=
            '>';
    html_ += html;
    has_words_ = true;
}

void HtmlWriter::end_paragraph() { has_paragraph_ ? end_words() : space(); }

void HtmlWriter::end_line() {
    if (is_in(Block::table)) {
        next_item();
        if (std::exchange(blocks_.back().has_row, false)) html_ += "</tr>\n";
    } else if (has_words_) {
        html_ += "<br>";
        has_words_ = needs_space_ = false;
    }
}

void HtmlWriter::preformatted(std::string_view code) {
    end_words();
    open_item();
    html_ += "<pre><code>" + escape_html(code) + "</code></pre>\n";
}

void HtmlWriter::add_style(std::string_view tag, const std::string& attributes) {
    if (styles_.size() < max_styles && attributes.size() < 2000) styles_.push_back({tag, attributes});
}

void HtmlWriter::drop_styles(std::size_t kept) {
    close_styles(kept);
    if (kept < styles_.size()) styles_.resize(kept);
}

void HtmlWriter::open(Block block) {
    if (blocks_.size() == max_blocks) return;
    end_words();
    open_item();
    html_ += "<" + tag_of(block) + ">";
    blocks_.push_back({block});
}

void HtmlWriter::close_blocks(std::size_t kept) {
    while (blocks_.size() > kept) {
        is_in(Block::table) ? end_line() : next_item();
        html_ += "</" + tag_of(blocks_.back().kind) + ">\n";
        blocks_.pop_back();
    }
}

void HtmlWriter::next_item(std::string attributes) {
    end_words();
    if (blocks_.empty()) return;
    if (std::exchange(blocks_.back().has_item, false)) html_ += is_in(Block::table) ? "</td>" : "</li>\n";
    blocks_.back().item_attributes = std::move(attributes);
}

void HtmlWriter::end_cell() {
    if (!is_in(Block::table)) return text("&");
    open_item();
    next_item();
}

std::string HtmlWriter::take() {
    close_blocks(0);
    end_words();
    return std::exchange(html_, {});
}

void HtmlWriter::open_item() {
    const bool is_table = is_in(Block::table);
    if (!is_table && !is_in(Block::list) && !is_in(Block::numbered_list)) return;
    OpenBlock& block = blocks_.back();
    if (is_table && !std::exchange(block.has_row, true)) html_ += "<tr>";
    if (!std::exchange(block.has_item, true))
        html_ += (is_table ? "<td" : "<li") + block.item_attributes + ">";
}

void HtmlWriter::close_styles(std::size_t kept) {
    while (written_styles_ > kept) html_.append("</").append(styles_[--written_styles_].tag) += '>';
}

void HtmlWriter::end_words() {
    close_styles(0);
    if (has_paragraph_) html_ += "</p>\n";
    has_paragraph_ = has_words_ = needs_space_ = false;
}

}  // namespace judge::statement
