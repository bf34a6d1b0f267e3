#include "judge/problem/input/edit.hpp"

#include <algorithm>

#include "judge/problem/input/parse.hpp"
#include "judge/problem/input/repair.hpp"

namespace judge::input {
namespace {

constexpr std::int64_t max_edited_length = 20'000;

template <class Elements>
void resize_like_last(Elements& elements, std::int64_t length) {
    if (!elements.empty()) elements.resize(length, typename Elements::value_type(elements.back()));
}

}  // namespace

EditableInput::EditableInput(const InputSyntax& syntax, std::string_view text)
    : syntax_(&syntax), document_(parse(syntax, text).document) {
    using enum Position::Kind;
    const ShrinkTargets targets = repair(syntax, document_);
    for (std::size_t index = 0; index < targets.numbers.size(); ++index) {
        const ShrinkTargets::Number& one = targets.numbers[index];
        const Domain& domain = *one.domain;
        Bounds bounds = one.bounds;
        if (domain.is_string() || one.sizes)
            bounds.high = std::clamp(max_edited_length, bounds.low, bounds.high);
        if (domain.is_string() || bounds.low < bounds.high)
            positions_.push_back({domain.is_string() ? string_length : number, index, 0, one.value->number,
                                  bounds, domain.decimals});
        for (std::size_t offset = 0; offset < one.value->text.size(); ++offset)
            positions_.push_back({character,
                                  index,
                                  offset,
                                  one.value->text[offset],
                                  {domain.characters.front(), domain.characters.back()}});
    }
    for (std::size_t index = 0; index < targets.sequences.size(); ++index) {
        const ShrinkTargets::Sequence& one = targets.sequences[index];
        if (!one.is_by_column)
            positions_.push_back({list_length,
                                  index,
                                  0,
                                  one.values != nullptr ? std::ssize(*one.values) : std::ssize(*one.rows),
                                  {0, max_edited_length}});
    }
}

std::optional<std::string> EditableInput::with_value(const Position& position, std::int64_t value) const {
    using enum Position::Kind;
    if (!position.bounds.has(value) || (value < 0 && position.kind != number)) return std::nullopt;
    Document edited = document_;
    const ShrinkTargets targets = repair(*syntax_, edited);
    if (position.kind == list_length) {
        const ShrinkTargets::Sequence& list = targets.sequences[position.index];
        list.values != nullptr ? resize_like_last(*list.values, value) : resize_like_last(*list.rows, value);
        return if_valid(edited);
    }
    const ShrinkTargets::Number& target = targets.numbers[position.index];
    if (position.kind == number) target.value->number = value;
    if (position.kind == string_length) target.value->text.resize(value, target.domain->characters.back());
    if (position.kind == character) {
        if (!std::ranges::binary_search(target.domain->characters, static_cast<char32_t>(value)))
            return std::nullopt;
        target.value->text[position.offset] = static_cast<char32_t>(value);
    }
    return if_valid(edited);
}

std::optional<std::string> EditableInput::with_text(const Position& position, const std::u32string& part,
                                                    std::optional<std::size_t> offset) const {
    Document edited = document_;
    std::u32string& text = repair(*syntax_, edited).numbers[position.index].value->text;
    if (!offset) text.clear();
    text.insert(std::min(offset.value_or(0), text.size()), part);
    return if_valid(edited);
}

std::optional<std::string> EditableInput::if_valid(Document& edited) const {
    repair_and_grow(*syntax_, edited);
    std::string text = render(*syntax_, edited);
    try {
        parse(*syntax_, text);
    } catch (const Invalid&) {
        return std::nullopt;
    }
    return text;
}

}  // namespace judge::input
