#include "judge/problem/input/shrink.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "judge/kit/random.hpp"
#include "judge/problem/input/parse.hpp"
#include "judge/problem/input/repair.hpp"

namespace judge::input {
namespace {

using Number = ShrinkTargets::Number;

std::int64_t simplest_for(const Number& number) {
    return kit::simplest(number.bounds.low, number.bounds.high);
}

/// A space may not start or end a text.
char32_t simplest_character(const Domain& domain) {
    return std::ranges::binary_search(domain.characters, U'a')
               ? U'a'
               : domain.characters[domain.characters[0] == ' ' ? 1 : 0];
}

Complexity complexity_of(const ShrinkTargets& targets) {
    Complexity total;
    for (const Number& number : targets.numbers) {
        const std::u32string& text = number.value->text;
        total.values += 1 + text.size();
        if (number.domain->is_string()) {
            total.nonzero += text.size() - std::ranges::count(text, simplest_character(*number.domain));
        } else if (!number.sizes && number.value->number != simplest_for(number)) {
            ++total.nonzero;
        }
        // The offset makes 1 simpler than -1.
        total.magnitude += std::log1p(std::abs(static_cast<double>(number.value->number) - 0.25));
    }
    return total;
}

template <class Elements>
void erase_from(Elements& elements, std::size_t first, std::size_t count) {
    const auto at = [&](std::size_t index) {
        return elements.begin() + static_cast<std::ptrdiff_t>(std::min(index, elements.size()));
    };
    elements.erase(at(first), at(first + count));
}

std::size_t length_of(const ShrinkTargets::Sequence& sequence) {
    if (sequence.values != nullptr) return sequence.values->size();
    if (!sequence.is_by_column) return sequence.rows->size();
    return sequence.rows->empty() ? 0 : sequence.rows->front().values.size();
}

void erase_from(const ShrinkTargets::Sequence& sequence, std::size_t first, std::size_t count) {
    if (sequence.values != nullptr) return erase_from(*sequence.values, first, count);
    if (!sequence.is_by_column) return erase_from(*sequence.rows, first, count);
    for (Row& row : *sequence.rows) erase_from(row.values, first, count);
}

class Shrinker {
public:
    Shrinker(const InputSyntax& syntax, Document failing, const ShrinkOracle& oracle)
        : syntax_(syntax), oracle_(oracle) {
        adopt(std::move(failing));
    }

    Shrunk run() {
        for (Complexity before{SIZE_MAX}; complexity_ < before && oracle_.has_time();) {
            before = complexity_;
            drop_elements();
            for (const bool is_high : {true, false}) drop_at_extreme(is_high);
            simplify_blocks();
            if (complexity_.values == before.values) lower_numbers();
        }
        return {render(syntax_, best_), complexity_};
    }

private:
    /// Changes a copy of the best document through that copy's targets.
    using Edit = std::function<Drop(const ShrinkTargets&)>;

    void adopt(Document document) {
        best_ = std::move(document);
        targets_ = repair(syntax_, best_);
        complexity_ = complexity_of(targets_);
    }

    bool attempt(const Edit& edit, bool has_to_be_simpler = true) {
        if (!oracle_.has_time()) return false;
        Document candidate = best_;
        const Drop drop = edit(repair(syntax_, candidate));
        if (complexity_of(repair(syntax_, candidate, drop)) >= complexity_ && has_to_be_simpler) return false;
        const std::string text = render(syntax_, candidate);
        if (!tried_.insert(std::hash<std::string>()(text)).second) return false;
        try {
            if (Parsed parsed = parse(syntax_, text); !parsed.was_untidy && oracle_.still_fails(text)) {
                adopt(std::move(parsed.document));
                return true;
            }
        } catch (const Invalid&) {
            return false;
        }
        return false;
    }

    /// Tries to remove runs of elements, halving their length. `length` is asked anew after each success.
    void in_chunks(const std::function<std::size_t()>& length,
                   const std::function<bool(std::size_t first, std::size_t count)>& remove) const {
        for (std::size_t count = length(); count > 0 && oracle_.has_time();
             count = count == 1 ? 0 : (count + 1) / 2) {
            // Where a large input resists, a few tries at each size leave time for the smaller sizes.
            std::size_t misses = 0;
            for (std::size_t first = 0;
                 first + count <= length() && (misses < 24 || length() < 200) && oracle_.has_time();) {
                if (remove(first, count)) continue;
                first += count;
                ++misses;
            }
        }
    }

    /// As `in_chunks`, where `edit(targets, first, count)` lowers no stated size.
    void edit_chunks(const std::function<std::size_t()>& length, const auto& edit) {
        in_chunks(length, [&](std::size_t first, std::size_t count) {
            return attempt([&](const ShrinkTargets& targets) {
                edit(targets, first, count);
                return Drop();
            });
        });
    }

    void drop_by_size(std::size_t target) {
        // `attempt` replaces the targets, so this one is looked up each time.
        const auto now = [&] { return targets_.numbers[target].value->number; };
        const auto size = [&] { return static_cast<std::size_t>(std::max<std::int64_t>(0, now())); };
        in_chunks(size, [&](std::size_t first, std::size_t wanted) {
            const std::int64_t count =
                std::min(static_cast<std::int64_t>(wanted), now() - targets_.numbers[target].bounds.low);
            const auto drop = [&](bool renumbers) {
                return attempt([&](const ShrinkTargets& targets) {
                    const Number& number = targets.numbers[target];
                    number.value->number -= count;
                    return Drop{number.value, *number.sizes, first, count, renumbers};
                });
            };
            return count > 0 && (drop(true) || drop(false));
        });
    }

    void drop_elements() {
        for (std::size_t target = 0; target < targets_.numbers.size() && oracle_.has_time(); ++target) {
            if (targets_.numbers[target].sizes) drop_by_size(target);
        }
        for (std::size_t target = 0; target < targets_.sequences.size(); ++target) {
            const auto length = [&] { return length_of(targets_.sequences[target]); };
            edit_chunks(length, [&](const ShrinkTargets& targets, std::size_t first, std::size_t count) {
                erase_from(targets.sequences[target], first, count);
            });
        }
        for (std::size_t target = 0; target < targets_.numbers.size() && oracle_.has_time(); ++target) {
            const auto length = [&] { return targets_.numbers[target].value->text.size(); };
            edit_chunks(length, [&](const ShrinkTargets& targets, std::size_t first, std::size_t count) {
                erase_from(targets.numbers[target].value->text, first, count);
            });
        }
    }

    /// A sum that overflows needs fewer values when each is as large as it can be.
    void drop_at_extreme(bool is_high) {
        Document before = best_;
        const Complexity complexity_before = complexity_;
        const auto to_extreme = [&](const ShrinkTargets& targets) {
            for (const Number& number : targets.numbers) {
                if (!number.sizes && !number.domain->is_string())
                    number.value->number = is_high ? number.bounds.high : number.bounds.low;
            }
            return Drop();
        };
        if (!attempt(to_extreme, false)) return;
        drop_elements();
        if (complexity_ > complexity_before) adopt(std::move(before));
    }

    void simplify_blocks() {
        const auto length = [&] { return targets_.numbers.size(); };
        edit_chunks(length, [](const ShrinkTargets& targets, std::size_t first, std::size_t count) {
            for (std::size_t target = first; target < first + count; ++target) {
                const Number& number = targets.numbers[target];
                if (number.domain->is_string())
                    std::ranges::fill(number.value->text, simplest_character(*number.domain));
                if (!number.sizes) number.value->number = simplest_for(number);
            }
        });
    }

    void lower_characters(std::size_t target) {
        for (std::size_t at = 0; at < targets_.numbers[target].value->text.size() && oracle_.has_time();
             ++at) {
            attempt([&](const ShrinkTargets& targets) {
                std::u32string& text = targets.numbers[target].value->text;
                std::ranges::replace(text, char32_t{text[at]},
                                     simplest_character(*targets.numbers[target].domain));
                return Drop();
            });
        }
    }

    /// With `with_equals`, the values equal to this one move with it, as in a failure that needs a tie.
    void lower_number(std::size_t target, bool with_equals) {
        const auto set_to = [&](std::int64_t wanted) {
            return attempt([&](const ShrinkTargets& targets) {
                const std::int64_t old = std::exchange(targets.numbers[target].value->number, wanted);
                for (const Number& other : targets.numbers) {
                    if (with_equals && !other.sizes && other.value->number == old)
                        other.value->number = wanted;
                }
                return Drop();
            });
        };
        const auto now = [&] { return targets_.numbers[target].value->number; };
        std::int64_t passes = simplest_for(targets_.numbers[target]);
        if (now() == passes || set_to(passes)) return;
        if (now() < 0 && now() > INT64_MIN) set_to(-now());
        // Most failures need only a small value, so step up from zero before halving the gap.
        for (const int step : {1, 2}) {
            const std::int64_t next = passes + (now() > passes ? step : -step);
            if (next == now() || set_to(next)) return;
        }
        for (std::int64_t middle = 0;
             (middle = std::midpoint(passes, now())) != passes && oracle_.has_time();) {
            if (!set_to(middle) || now() != middle) passes = middle;
        }
    }

    void lower_numbers() {
        for (std::size_t target = 0; target < targets_.numbers.size() && oracle_.has_time(); ++target) {
            if (targets_.numbers[target].domain->is_string()) {
                lower_characters(target);
            } else if (!targets_.numbers[target].sizes) {
                lower_number(target, true);
                lower_number(target, false);
            }
        }
    }

    const InputSyntax& syntax_;
    const ShrinkOracle& oracle_;
    Document best_;
    ShrinkTargets targets_;
    Complexity complexity_;
    std::set<std::size_t> tried_;
};

}  // namespace

Shrunk shrink(const InputSyntax& syntax, Document failing, const ShrinkOracle& oracle) {
    return Shrinker(syntax, std::move(failing), oracle).run();
}

}  // namespace judge::input
