#pragma once

#include <string_view>

#include <array>
#include <bit>
#include <cstring>
#include "judge/common/base/text.hpp"
#include "judge/common/os/files.hpp"

namespace judge::compare {

/// Bytes to compare, and the mapping behind them, if any.
struct Text {
    std::string_view bytes;
    const os::MappedFile* file = nullptr;
};

/// A position in a text. As it moves on, it gives back the mapped pages behind it.
class Cursor {
public:
    explicit Cursor(const Text& text, std::size_t offset = 0)
        : text_(text), offset_(offset), released_(offset) {}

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
    std::size_t offset_;
    std::size_t released_;
};

/// For `skip_common`.
std::size_t skip_long_common(Cursor& a, Cursor& b);

/// Moves both cursors past the bytes on which they agree, and returns how many those were.
inline std::size_t skip_common(Cursor& a, Cursor& b) {
    // Where every token is spaced or rounded otherwise, two words settle it, with no branch to guess wrongly.
    std::array<std::uint64_t, 2> left;
    std::array<std::uint64_t, 2> right;
    if (std::endian::native != std::endian::little ||
        std::min(a.rest().size(), b.rest().size()) < sizeof left)
        return skip_long_common(a, b);
    std::memcpy(&left, a.rest().data(), sizeof left);
    std::memcpy(&right, b.rest().data(), sizeof right);
    const std::size_t first = std::countr_zero(left[0] ^ right[0]) / 8;
    const std::size_t same = first + first / 8 * (std::countr_zero(left[1] ^ right[1]) / 8);
    if (same == sizeof left) return skip_long_common(a, b);
    a.advance(same);
    b.advance(same);
    return same;
}

}  // namespace judge::compare
