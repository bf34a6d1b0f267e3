#pragma once

#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace judge::kit {

/// Reads an input from standard input for a validator. A broken rule ends the program with status 1 and a
/// message that gives the line. The layout is the `input:` block's to check, so any white space separates
/// values.
class Validator {
public:
    std::string word(std::string_view name) {
        std::string text;
        for (skip_space(); next_ != EOF && !is_space(next_); next_ = std::getchar())
            text += static_cast<char>(next_);
        require(!text.empty(), "the input ends before " + std::string(name));
        return text;
    }

    std::int64_t integer(std::string_view name, std::int64_t low = INT64_MIN, std::int64_t high = INT64_MAX) {
        const std::string text = word(name);
        std::int64_t value = 0;
        std::from_chars(text.data(), text.data() + text.size(), value);
        if (std::to_string(value) != text || value < low || value > high) {
            reject(std::string(name) + " is " + text + ", not an integer in " + std::to_string(low) + ".." +
                   std::to_string(high));
        }
        return value;
    }

    /// Rejects the input unless nothing but white space is left.
    void end() {
        skip_space();
        require(next_ == EOF, "there is more after the last value");
    }

    void require(bool holds, const std::string& complaint) const {
        if (!holds) reject(complaint);
    }

    [[noreturn]] void reject(const std::string& complaint) const {
        std::fprintf(stderr, "line %d: %s\n", line_, complaint.c_str());
        std::exit(1);
    }

private:
    static bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

    void skip_space() {
        for (; is_space(next_); next_ = std::getchar()) line_ += next_ == '\n' ? 1 : 0;
    }

    int next_ = ' ';
    int line_ = 1;
};

}  // namespace judge::kit
