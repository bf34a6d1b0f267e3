#pragma once

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

#include "judge/kit/choices.hpp"

namespace judge::kit {

/// A generator's arguments, its choices and its output.
///
/// The judge runs `PROGRAM ARGS... SEED`. When it looks for small inputs, it also sets these variables:
///   JUDGE_KIT_BUDGET   the size budget
///   JUDGE_KIT_REPLAY   if set, standard input holds the values to replay
///   JUDGE_KIT_RECORD   if set, the choices and spans follow the output, after `record_marker`
class Generator : public Choices {
public:
    static constexpr std::string_view record_marker = "\n\x1E judge-kit-record 1\n";

    Generator(int argc, char** argv)
        : Choices(argc > 1 ? std::strtoull(argv[argc - 1], nullptr, 10) : 0, budget_from_environment()),
          arguments_(argv + 1, argv + (argc > 1 ? argc - 1 : 1)) {
        if (std::getenv("JUDGE_KIT_REPLAY") == nullptr) return;
        std::vector<Integer> values;
        for (Integer value = 0; std::scanf("%" SCNd64, &value) == 1;) values.push_back(value);
        replay(std::move(values));
    }
    Generator(const Generator&) = delete;
    Generator& operator=(const Generator&) = delete;
    ~Generator() {
        if (std::getenv("JUDGE_KIT_RECORD") != nullptr) write_record();
    }

    /// Whether `name` is among the arguments.
    bool flag(std::string_view name) const { return position_of(name) < arguments_.size(); }

    /// The argument after `name`, or `fallback` if `name` is not given.
    std::string option(std::string_view name, const std::string& fallback) const {
        return flag(name) ? arguments_.at(position_of(name) + 1) : fallback;
    }
    Integer option(std::string_view name, Integer fallback) const {
        return flag(name) ? static_cast<Integer>(std::stold(option(name, std::string()))) : fallback;
    }

    /// Prints numbers, strings and vectors of them on one line, with single spaces between.
    template <class... Values>
    void line(const Values&... values) const {
        std::string text;
        (append(text, values), ...);
        if (!text.empty()) text.pop_back();
        std::puts(text.c_str());
    }

private:
    static Integer budget_from_environment() {
        const char* budget = std::getenv("JUDGE_KIT_BUDGET");
        return budget == nullptr ? no_budget : std::strtoll(budget, nullptr, 10);
    }

    template <class Value>
    static void append(std::string& text, const Value& value) {
        if constexpr (std::is_same_v<Value, char> || std::is_convertible_v<Value, std::string_view>) {
            (text += value) += ' ';
        } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, Count>) {
            (text += std::to_string(+value)) += ' ';
        } else {
            for (const auto& item : value) append(text, item);
        }
    }

    std::size_t position_of(std::string_view name) const {
        std::size_t position = 0;
        while (position < arguments_.size() && arguments_[position] != name) ++position;
        return position;
    }

    void write_record() const {
        std::fwrite(record_marker.data(), 1, record_marker.size(), stdout);
        std::printf("%zu %zu\n", choices().size(), spans().size());
        for (const Choice& choice : choices()) {
            std::printf("%" PRId64 " %" PRId64 " %" PRId64 "\n", choice.low, choice.high, choice.value);
        }
        for (const Span& made : spans())
            std::printf("%zu %zu %td %zu\n", made.begin, made.end, made.count, made.element);
    }

    std::vector<std::string> arguments_;
};

}  // namespace judge::kit
