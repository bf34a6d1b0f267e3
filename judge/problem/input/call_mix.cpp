#include "judge/problem/input/call_mix.hpp"

#include <algorithm>

namespace judge::input {

std::size_t CallMix::next_method() {
    if (left_in_phase_-- == 0) {
        left_in_phase_ = random_.between(0, std::max<std::int64_t>(2, count_ * 2 / 3));
        weighted_.clear();
        for (std::size_t method = 0; method < methods_.shapes.size(); ++method)
            weighted_.insert(weighted_.end(), random_.chance(1, 3) ? 8 : 1, method);
    }
    return weighted_[random_.index_below(weighted_.size())];
}

void CallMix::repeat_arguments(Row& call, const Slots& slots) {
    const std::vector<Field>& fields = methods_.shapes[call.shape].fields;
    const auto depends_on_another = [&](const Field& field) {
        for (const Expression* end : {&field.domain.range.low, &field.domain.range.high}) {
            if (std::ranges::any_of(end->slots_used(),
                                    [&](std::size_t slot) { return contains(fields, slot, &Field::slot); }))
                return true;
        }
        return false;
    };
    if (!methods_.conditions[call.shape].empty() || std::ranges::any_of(fields, depends_on_another)) return;
    for (std::size_t index = 1; index < fields.size(); ++index) {
        const Domain& domain = fields[index].domain;
        for (int tries = random_.chance(1, 2) && !earlier_.empty() ? 3 : 0; tries > 0; --tries) {
            const auto& [field, value] = earlier_[random_.index_below(earlier_.size())];
            const Domain& other = field->domain;
            if (std::tie(other.kind, other.decimals, other.literals, other.characters) !=
                    std::tie(domain.kind, domain.decimals, domain.literals, domain.characters) ||
                !bounds_of(domain, slots).has(value.number))
                continue;
            call.values[index] = value;
            // A key is more likely to be asked for again than a value.
            if (field->name == fields[index].name) break;
        }
        earlier_.emplace_back(&fields[index], call.values[index]);
    }
}

}  // namespace judge::input
