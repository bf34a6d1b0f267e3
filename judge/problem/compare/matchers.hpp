#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include "judge/common/base/text.hpp"
#include "judge/common/os/files.hpp"
#include "judge/problem/model/comparison.hpp"

namespace judge::compare {

/// Bytes to compare, and the mapping behind them, if any.
struct Text {
    std::string_view bytes;
    const os::MappedFile* file = nullptr;
};

/// A position in a text. As it moves on, it gives back the mapped pages behind it.
class Cursor {
public:
    explicit Cursor(const Text& text) : text_(text) {}

    std::size_t offset() const { return offset_; }
    std::string_view rest() const { return text_.bytes.substr(offset_); }
    bool at_end() const { return offset_ == text_.bytes.size(); }
    char peek() const { return text_.bytes[offset_]; }

    void advance(std::size_t count) {
        offset_ += count;
        if (offset_ - released_ < window) return;
        released_ = offset_;
        if (text_.file != nullptr) text_.file->release();
    }

    template <class Test>
    std::string_view take_while(Test test) {
        const std::size_t start = offset_;
        for (bool goes_on = true; goes_on;) {
            const char* const from = text_.bytes.data() + offset_;
            const std::size_t max = std::min(window, text_.bytes.size() - offset_);
            std::size_t taken = 0;
            while (taken < max && test(from[taken])) ++taken;
            goes_on = taken == window;
            advance(taken);
        }
        return {text_.bytes.data() + start, offset_ - start};
    }

    void skip_space() {
        take_while([](char c) { return is_space(c); });
    }
    std::string_view take_token() {
        return take_while([](char c) { return !is_space(c); });
    }

private:
    static constexpr std::size_t window = 8 << 20;

    const Text& text_;
    std::size_t offset_ = 0;
    std::size_t released_ = 0;
};

/// Where each text was at the first difference.
struct Divergence {
    std::size_t in_answer = 0;
    std::size_t in_output = 0;
};

// Each returns nothing for a match.

std::optional<Divergence> match_exactly(const Text& answer, const Text& output);
/// Ignores blanks at the ends of lines, and empty lines at the end.
std::optional<Divergence> match_lines(const Text& answer, const Text& output);
/// Any white space separates tokens.
std::optional<Divergence> match_tokens(const Text& answer, const Text& output,
                                       std::optional<double> tolerance);
/// The default output validator of ICPC packages.
std::optional<Divergence> match_as_icpc(const Comparison& comparison, const Text& answer, const Text& output);
/// Ignores white space between values, and how a string is escaped.
std::optional<Divergence> match_json(const Text& answer, const Text& output, std::optional<double> tolerance);
/// Whether they are the same once all white space is taken out.
bool match_without_space(const Text& answer, const Text& output);

/// A finite decimal number, with an optional sign and exponent.
std::optional<double> read_number(std::string_view token);

/// Whether both are finite decimal numbers within the tolerance, absolutely or relative to the answer.
bool numbers_agree(std::string_view answer, std::string_view output, double tolerance);

}  // namespace judge::compare
