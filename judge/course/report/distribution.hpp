#pragma once

#include <array>

#include "judge/course/report/page.hpp"

namespace judge::report {

/// How many scores lie in each tenth of the range. The last count is of full marks.
struct Distribution {
    std::array<std::size_t, 11> counts{};

    void add(double score, double max_score);
    /// Fills the placeholder BARS.
    void show(const TemplateContext& page) const;
};

}  // namespace judge::report
