#include "judge/engine/authoring/constants.hpp"

#include <array>
#include <cmath>

#include "judge/common/base/unicode.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::authoring {
namespace {

constexpr std::size_t max_constants = 300;

}  // namespace

void Constants::add(const toolchain::Sources& sources) {
    const auto keep = [](auto& all, const auto& one) {
        if (all.size() < max_constants && !contains(all, one)) all.push_back(one);
    };
    for (const toolchain::SourceFile& file :
         sources.language != nullptr ? sources.files : std::vector<toolchain::SourceFile>()) {
        for (const SourceToken& token : tokenize(file.bytes, *sources.language)) {
            if (token.kind == SourceToken::Kind::number) {
                const long double number =
                    std::strtold(replace_all(replace_all(token.text, "_", ""), "'", "").c_str(), nullptr);
                // Any draw has the smallest numbers.
                if (number != 0 && number != 1 && number < 9e18L) keep(numbers_, number);
            }
            if (token.kind != SourceToken::Kind::string || token.text.size() < 3 || token.text.size() > 80)
                continue;
            const auto text = to_characters(token.text.substr(1, token.text.size() - 2));
            if (text && text->find_first_of(U"%\\") == text->npos) keep(texts_, *text);
        }
    }
}

std::optional<std::string> Constants::put_into(const input::EditableInput& input, kit::Random& random) const {
    using Position = input::EditableInput::Position;
    const auto any_of = [&](const auto& all) { return all[random.index_below(all.size())]; };
    for (int tries = input.positions().empty() ? 0 : 30; tries > 0; --tries) {
        const Position position = any_of(input.positions());
        std::optional<std::string> edited;
        if (position.kind == Position::Kind::string_length && !texts_.empty() && random.chance(3, 4)) {
            const auto offset =
                random.chance(1, 2)
                    ? std::optional<std::size_t>(random.between(0, position.value, kit::Lean::edges))
                    : std::nullopt;
            edited = input.with_text(position, any_of(texts_), offset);
        } else if (position.kind != Position::Kind::character && !numbers_.empty()) {
            long double value =
                std::round(any_of(numbers_) * static_cast<long double>(power_of_ten(position.decimals)));
            value *= position.bounds.low < 0 && random.chance(1, 4) ? -1 : 1;
            value += any_of(std::array{0, 0, 0, 1, -1});
            if (std::abs(value) < 9e18L)
                edited = input.with_value(position, static_cast<std::int64_t>(value));
        }
        if (edited) return edited;
    }
    return std::nullopt;
}

}  // namespace judge::authoring
