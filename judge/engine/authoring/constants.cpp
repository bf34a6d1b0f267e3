#include "judge/engine/authoring/constants.hpp"

#include <array>
#include <cmath>

#include "judge/common/base/unicode.hpp"
#include "judge/problem/input/sequences.hpp"
#include "judge/problem/input/text_forms.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::authoring {
namespace {

constexpr std::size_t max_constants = 300;

}  // namespace

void Constants::add(const toolchain::Sources& sources, bool takes_strings) {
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
            if (!takes_strings || token.kind != SourceToken::Kind::string || token.text.size() < 3 ||
                token.text.size() > 80)
                continue;
            const auto text = to_characters(token.text.substr(1, token.text.size() - 2));
            if (!text || text->find_first_of(U"%\\") != text->npos) continue;
            // A program may change the case of its input, or reverse it, before it compares.
            std::u32string other_case = *text;
            for (char32_t& letter : other_case) letter = static_cast<char32_t>(input::other_case(letter));
            for (const std::u32string& form :
                 {*text, other_case, std::u32string(text->rbegin(), text->rend())})
                keep(texts_, form);
        }
    }
}

std::optional<std::string> Constants::put_into(const input::EditableInput& original,
                                               kit::Random& random) const {
    using Position = input::EditableInput::Position;
    for (int tries = original.positions().empty() ? 0 : 30; tries > 0; --tries) {
        const Position position = input::one_of(random, original.positions());
        std::optional<std::string> edited;
        if (position.kind == Position::Kind::string_length && !texts_.empty() && random.chance(3, 4)) {
            const auto offset =
                random.chance(1, 2)
                    ? std::optional<std::size_t>(random.between(0, position.value, kit::Lean::edges))
                    : std::nullopt;
            edited = original.with_text(position, input::one_of(random, texts_), offset);
        } else if (position.kind != Position::Kind::character && !numbers_.empty()) {
            long double value = std::round(input::one_of(random, numbers_) *
                                           static_cast<long double>(power_of_ten(position.decimals)));
            value *= position.bounds.low < 0 && random.chance(1, 4) ? -1 : 1;
            value += input::one_of(random, std::array{0, 0, 0, 1, -1});
            if (std::abs(value) < 9e18L)
                edited = original.with_value(position, static_cast<std::int64_t>(value));
        }
        if (edited) return edited;
    }
    return std::nullopt;
}

}  // namespace judge::authoring
