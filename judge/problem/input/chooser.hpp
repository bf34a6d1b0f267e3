#pragma once

#include <optional>
#include <string>

#include "judge/problem/input/constraints.hpp"
#include "judge/problem/input/sequences.hpp"

// Part of draw version 1: stored tests depend on every draw made here.

namespace judge::input {

/// The values drawn so far leave no way to go on.
struct DeadEnd {
    std::string reason;
};

/// What one test aims at. What is absent is drawn anew for each size or list.
struct DrawProfile {
    std::optional<kit::Lean> sizes;
    std::optional<kit::Lean> cases;
    std::optional<Spread> spread;
    std::optional<Arrangement> arrangement;
    /// No size is more than this above its lower bound, unless a condition needs it to be.
    std::optional<std::int64_t> scale;
};

/// Chooses single sizes and named values so that the conditions on them hold.
class Chooser {
public:
    Chooser(kit::Random& random, const DrawProfile& profile, const std::vector<SlotConstraints>& constraints)
        : slots(constraints.size()), random_(random), profile_(profile), constraints_(constraints) {}

    Slots slots;
    /// About how many more values the item being drawn may have.
    std::int64_t budget = 0;

    /// Throws DeadEnd if the range is empty.
    Bounds bounds(const Range& range, int decimals, const std::string& name) const;
    /// A length or count, at most `max` unless its lower bound is more.
    std::int64_t size(Bounds bounds, std::int64_t max, bool counts_cases = false);
    /// A number that sizes nothing and stands alone. Now and then it is, or is beside, the one before.
    std::int64_t scalar(Bounds bounds);
    /// Sets the slot to `wanted` or, failing that, to a value that meets its conditions, on the very edge of
    /// those that do. Throws DeadEnd if it finds none.
    std::int64_t assign(std::size_t slot, Bounds bounds, std::int64_t wanted, int decimals,
                        const std::string& name);

private:
    bool meets_conditions(std::size_t slot, std::int64_t value);
    bool is_affordable(std::size_t slot, std::int64_t value);
    std::optional<std::int64_t> search(std::size_t slot, Bounds bounds, std::int64_t wanted, int decimals);

    kit::Random& random_;
    const DrawProfile& profile_;
    const std::vector<SlotConstraints>& constraints_;
    std::optional<std::int64_t> previous_;
};

}  // namespace judge::input
