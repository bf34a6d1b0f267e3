#pragma once

#include <optional>

#include "judge/problem/input/constraints.hpp"
#include "judge/problem/input/document.hpp"

namespace judge::input {

/// No drawn item has many more values than this, whatever its bounds allow.
inline constexpr std::int64_t max_drawn_values = 4'000'000;

/// An ordinal that no test has: the largest sizes that the scale allows, with a few values far apart in them.
inline constexpr int scattered_ordinal = -1;

/// Another: the largest sizes, with columns whose values are the lowest and the highest by turns, or the
/// other way round. A graph is one long path.
inline constexpr int low_high_ordinal = -2;
inline constexpr int high_low_ordinal = -3;

struct DrawRequest {
    std::uint64_t seed = 0;
    /// 1 to 8 are the extremes: the smallest and largest sizes with the lowest, highest and sorted values.
    /// Any other is left to chance.
    int ordinal = 0;
    /// Keeps every size within this of its lower bound.
    std::optional<std::int64_t> scale;
    /// As draw version 2 has it: the values have structure, and bear on each other.
    bool is_related = false;
};

/// For many draws from one description, which has to outlive it.
class InputDrawer {
public:
    explicit InputDrawer(const InputSyntax& syntax);

    /// As the function below. Adds to `total_effort` about as much as the values that it drew and dropped.
    Document draw(const DrawRequest& request, std::int64_t& total_effort) const;
    const std::vector<SlotConstraints>& constraints() const { return constraints_; }

private:
    const InputSyntax& syntax_;
    std::vector<SlotConstraints> constraints_;
    bool is_too_large_;
};

/// No list, string or block: only single numbers and choices.
bool has_only_scalars(const InputSyntax& syntax);

/// A valid input that aims at what breaks programs. The same request gives the same input on
/// every machine. Throws a UserError if the description allows none that can be found.
Document draw(const InputSyntax& syntax, const DrawRequest& request);

}  // namespace judge::input
