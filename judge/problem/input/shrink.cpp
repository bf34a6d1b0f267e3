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
            total.unsimple += text.size() - std::ranges::count(text, simplest_character(*number.domain));
        } else if (!number.sizes && number.value->number != simplest_for(number)) {
            ++total.unsimple;
        }
        total.magnitude +=
            std::log1p(std::abs(static_cast<double>(number.value->number) - 0.25));  // 1 is simpler than -1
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
    return !sequence.is_by_column   ? sequence.rows->size()
           : sequence.rows->empty() ? 0
                                    : sequence.rows->front().values.size();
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
            drop_things();
            for (const bool is_high : {true, false}) drop_with_help(is_high);
            simplify_blocks();
            if (complexity_.values == before.values) lower_numbers();
        }
        return {render(syntax_, best_), complexity_};
    }

private:
    /// Changes a copy of the best document through that copy's sites.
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

    void drop_by_size(std::size_t target) {
        const auto size = [&] {
            return static_cast<std::size_t>(
                std::max<std::int64_t>(0, targets_.numbers[target].value->number));
        };
        in_chunks(size, [&](std::size_t first, std::size_t wanted) {
            const std::int64_t count =
                std::min(static_cast<std::int64_t>(wanted),
                         targets_.numbers[target].value->number - targets_.numbers[target].bounds.low);
            const auto drop = [&](bool renumbers) {
                return attempt([&](const ShrinkTargets& targets) {
                    targets.numbers[target].value->number -= count;
                    return Drop{targets.numbers[target].value, *targets.numbers[target].sizes, first, count,
                                renumbers};
                });
            };
            return count > 0 && (drop(true) || drop(false));
        });
    }

    void drop_things() {
        for (std::size_t target = 0; target < targets_.numbers.size() && oracle_.has_time(); ++target) {
            if (targets_.numbers[target].sizes) drop_by_size(target);
        }
        for (std::size_t target = 0; target < targets_.sequences.size(); ++target) {
            in_chunks([&] { return length_of(targets_.sequences[target]); },
                      [&](std::size_t first, std::size_t count) {
                          return attempt([&](const ShrinkTargets& targets) {
                              const ShrinkTargets::Sequence& sequence = targets.sequences[target];
                              if (sequence.values != nullptr) erase_from(*sequence.values, first, count);
                              if (sequence.rows != nullptr && !sequence.is_by_column)
                                  erase_from(*sequence.rows, first, count);
                              for (std::size_t row = 0; sequence.is_by_column && row < sequence.rows->size();
                                   ++row)
                                  erase_from((*sequence.rows)[row].values, first, count);
                              return Drop();
                          });
                      });
        }
        for (std::size_t target = 0; target < targets_.numbers.size() && oracle_.has_time(); ++target) {
            in_chunks([&] { return targets_.numbers[target].value->text.size(); },
                      [&](std::size_t first, std::size_t count) {
                          return attempt([&](const ShrinkTargets& targets) {
                              erase_from(targets.numbers[target].value->text, first, count);
                              return Drop();
                          });
                      });
        }
    }

    /// A sum that overflows needs fewer values when each is as large as it can be.
    void drop_with_help(bool is_high) {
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
        drop_things();
        if (complexity_ > complexity_before) adopt(std::move(before));
    }

    void simplify_blocks() {
        in_chunks([&] { return targets_.numbers.size(); },
                  [&](std::size_t first, std::size_t count) {
                      return attempt([&](const ShrinkTargets& targets) {
                          for (std::size_t target = first; target < first + count; ++target) {
                              const Number& number = targets.numbers[target];
                              if (number.domain->is_string())
                                  std::ranges::fill(number.value->text, simplest_character(*number.domain));
                              if (!number.sizes) number.value->number = simplest_for(number);
                          }
                          return Drop();
                      });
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
