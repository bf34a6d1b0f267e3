#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>

#include "judge/common/base/errors.hpp"
#include "judge/problem/model/verdict.hpp"

namespace judge::report {

enum class TextColor { plain, good, bad, doubtful, faint, strong };

TextColor color_of(Verdict verdict);

/// A stream for people to read. It has colour only on a terminal, and not under NO_COLOR.
class Terminal {
public:
    explicit Terminal(std::FILE* stream);

    std::string paint(TextColor color, std::string_view text) const;
    /// The caller has made users' text printable.
    void line(std::string_view text = "") const;
    void line(TextColor color, std::string_view text) const { line(paint(color, text)); }
    /// The same after a blank line.
    void heading(TextColor color, std::string_view text) const { line("\n" + paint(color, text)); }
    /// Each line of `text` after `indent` spaces.
    void block(std::string_view text, std::size_t indent) const;
    void diagnostics(const Diagnostics& found) const;
    void warn(const Location& location, const std::string& message, const std::string& remedy = "") const {
        diagnostics({{location, message, remedy, Severity::warning}});
    }

private:
    std::FILE* stream_;
    bool has_color_;
};

/// `text`, then spaces up to `width` columns.
std::string padded(std::string_view text, std::size_t width);

/// A bar with the time left, on standard error if that is a terminal. Any thread may update it.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ~ProgressBar();

    void update(std::size_t done, std::size_t total);

private:
    std::string label_;
    bool is_shown_;
    std::mutex mutex_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point drawn_{};
};

}  // namespace judge::report
