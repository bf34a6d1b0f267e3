#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

// Checkers and interactors that speak the ICPC protocol: `PROGRAM INPUT ANSWER FEEDBACK_FOLDER/ ARGS...`.

namespace judge::kit {

class Referee {
public:
    /// Words separated by white space. A fault in the submission's is a wrong answer; in a test's, a judge
    /// error.
    class Words {
    public:
        Words(const Referee& referee, std::FILE* file, const char* title)
            : referee_(referee), file_(file), title_(title) {}

        bool at_end() {
            int c = ' ';
            while (is_space(c)) c = next();
            if (c != EOF) std::ungetc(c, file_);
            return c == EOF;
        }

        std::string word(const std::string& name = "word") {
            if (at_end()) fault("the output ends too soon", "it ends before " + name);
            std::string text;
            for (int c = next(); c != EOF && !is_space(c); c = next()) {
                text += static_cast<char>(c);
                if (text.size() > longest_word) invalid(name, text, "a word of sensible length");
            }
            return text;
        }

        std::int64_t integer(const std::string& name = "number", std::int64_t low = INT64_MIN,
                             std::int64_t high = INT64_MAX) {
            const std::string text = word(name);
            std::int64_t value = 0;
            const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
            if (error != std::errc() || end != text.data() + text.size() || value < low || value > high)
                invalid(name, text, "an integer in " + std::to_string(low) + ".." + std::to_string(high));
            return value;
        }

        std::vector<std::int64_t> integers(std::size_t count, const std::string& name = "number",
                                           std::int64_t low = INT64_MIN, std::int64_t high = INT64_MAX) {
            std::vector<std::int64_t> values;
            while (values.size() < count) values.push_back(integer(name, low, high));
            return values;
        }

        /// Never `nan` or `inf`.
        double real(const std::string& name = "number") {
            const std::string text = word(name);
            char* end = nullptr;
            const double value = std::strtod(text.c_str(), &end);
            if (end != text.data() + text.size() || !std::isfinite(value))
                invalid(name, text, "a finite number");
            return value;
        }

    private:
        static constexpr std::size_t longest_word = 1 << 26;
        static bool is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
        int next() { return file_ != nullptr ? getc_unlocked(file_) : EOF; }

        [[noreturn]] void invalid(const std::string& name, const std::string& text,
                                  const std::string& wanted) const {
            fault("the output has no valid " + name, "'" + text.substr(0, 40) + "' is not " + wanted);
        }
        [[noreturn]] void fault(const std::string& message, const std::string& detail) const {
            if (file_ == stdin) referee_.reject(message, detail);
            fail(std::string("in the ") + title_ + ", " + detail);
        }

        const Referee& referee_;
        std::FILE* file_;
        const char* title_;
    };

    Referee(const Referee&) = delete;
    Referee& operator=(const Referee&) = delete;

    /// What follows the feedback folder on the command line.
    const std::vector<std::string>& arguments() const { return arguments_; }

    /// Students read `message`, even for a hidden test. Only the teacher reads `detail`.
    [[noreturn]] void reject(const std::string& message, const std::string& detail = "") const {
        write("teammessage.txt", message);
        write("judgemessage.txt", detail.empty() ? "" : detail + ":");
        std::exit(43);
    }
    void require(bool holds, const std::string& message, const std::string& detail = "") const {
        if (!holds) reject(message, detail);
    }

    /// `share` is the part of the test's points, from 0 to 1.
    [[noreturn]] void accept(double share = 1, const std::string& message = "") {
        std::ostringstream number;
        number.precision(17);
        number << share;
        require_end();
        if (share != 1) write("score_multiplier.txt", number.str());
        write("teammessage.txt", message);
        std::exit(42);
    }

    /// For a fault that is not the submission's, such as an output that beats the answer. It is a judge
    /// error.
    [[noreturn]] static void fail(const std::string& cause) {
        std::fprintf(stderr, "%s\n", cause.c_str());
        std::exit(1);
    }

    /// From 1.
    int pass() const { return pass_; }

    /// Runs the submission again, on this input. `input` goes on reading the test's own.
    [[noreturn]] void next_pass(const std::string& text) {
        require_end();
        if (pass_ == 1) write("kit-input", read(input_path_));
        write("kit-pass", std::to_string(pass_ + 1));
        write("nextpass.in", text);
        std::exit(42);
    }

protected:
    Referee(int argc, char** argv, bool reads_to_end)
        : input_path_(argc > 3 ? argv[1] : (fail("usage: PROGRAM INPUT ANSWER FEEDBACK_FOLDER/"), "")),
          folder_(std::string(argv[3]) + "/"),
          arguments_(argv + 4, argv + argc),
          reads_to_end_(reads_to_end),
          pass_(std::max(1, std::atoi(read(folder_ + "kit-pass").c_str()))),
          input(*this, std::fopen((pass_ > 1 ? folder_ + "kit-input" : input_path_).c_str(), "rb"), "input"),
          answer(*this, std::fopen(argv[2], "rb"), "answer"),
          output(*this, stdin, "output") {}
    ~Referee() { fail("main ended without accept or reject"); }

private:
    void require_end() {
        if (reads_to_end_ && !output.at_end()) reject("the output goes on after the answer");
    }

    static std::string read(const std::string& path) {
        std::string text;
        std::FILE* file = std::fopen(path.c_str(), "rb");
        for (int c = 0; file != nullptr && (c = getc_unlocked(file)) != EOF;) text += static_cast<char>(c);
        if (file != nullptr) std::fclose(file);
        return text;
    }

    void write(const std::string& name, const std::string& text) const {
        std::FILE* file = std::fopen((folder_ + name).c_str(), "wb");
        if (file == nullptr || std::fwrite(text.data(), 1, text.size(), file) != text.size() ||
            std::fclose(file) != 0)
            fail("cannot write " + name);
    }

    std::string input_path_;
    std::string folder_;
    std::vector<std::string> arguments_;
    bool reads_to_end_;
    int pass_;

public:
    Words input;
    Words answer;
    /// What the submission printed.
    Words output;
};

/// Accepts only if all of the output has been read.
class Checker : public Referee {
public:
    Checker(int argc, char** argv) : Referee(argc, argv, true) {}
};

class Interactor : public Referee {
public:
    Interactor(int argc, char** argv) : Referee(argc, argv, false) {}

    /// Sends one line, with single spaces between the values.
    template <class... Values>
    void say(const Values&... values) const {
        std::ostringstream line;
        ((line << values << ' '), ...);
        std::string text = line.str();
        text.back() = '\n';
        std::fwrite(text.data(), 1, text.size(), stdout);
        std::fflush(stdout);
    }
};

}  // namespace judge::kit
