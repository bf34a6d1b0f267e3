#include "judge/course/report/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/units.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::report {
namespace {

constexpr const char* clear_line = "\r\x1b[K";

bool is_capable_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0 && os::environment_value("TERM") != "dumb";
}

}  // namespace

TextColor color_of(Verdict verdict) {
    return verdict == Verdict::AC   ? TextColor::good
           : verdict == Verdict::JE ? TextColor::doubtful
                                    : TextColor::bad;
}

Terminal::Terminal(std::FILE* stream)
    : stream_(stream), has_color_(is_capable_terminal(stream) && os::environment_value("NO_COLOR").empty()) {}

std::string Terminal::paint(TextColor color, std::string_view text) const {
    static constexpr std::array codes{"0", "32", "1;31", "1;33", "2", "1"};
    if (!has_color_ || color == TextColor::plain) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(color)), text);
}

void Terminal::line(std::string_view text) const {
    const std::string whole = std::string(trim_end(text)) + "\n";
    if (std::fwrite(whole.data(), 1, whole.size(), stream_) < whole.size() || std::fflush(stream_) != 0) {
        if (stream_ != stderr) throw_system_error("cannot write the results");
    }
}

void Terminal::block(std::string_view text, std::size_t indent) const {
    for (const std::string_view part : split(text, '\n')) line(std::string(indent, ' ').append(part));
}

void Terminal::diagnostics(const Diagnostics& found) const {
    for (const Diagnostic& diagnostic : found) line(to_string(diagnostic));
}

std::string padded(std::string_view text, std::size_t width) {
    return std::string(text).append(width - std::min(width, display_width(text)), ' ');
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), is_shown_(is_capable_terminal(stderr)) {
    if (is_shown_) std::fputs((label_ + "...").c_str(), stderr);
}

ProgressBar::~ProgressBar() {
    if (is_shown_) std::fputs(clear_line, stderr);
}

void ProgressBar::update(std::size_t done, std::size_t total) {
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (!is_shown_ || done == 0 || now - drawn_ < 100ms) return;
    drawn_ = now;
    constexpr std::size_t width = 24;
    const auto left = std::chrono::ceil<std::chrono::seconds>((now - start_) / done * (total - done)).count();
    const std::string bar = padded(std::string(width * done / total, '#'), width);
    const std::string text =
        fmt::format("{} [{}] {}/{}, {}:{:02} left", label_, bar, done, total, left / 60, left % 60);
    std::fputs((clear_line + text).c_str(), stderr);
}

}  // namespace judge::report
