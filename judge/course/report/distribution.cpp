#include "judge/course/report/distribution.hpp"

#include <algorithm>

namespace judge::report {

void Distribution::add(double score, double max_score) {
    // With a little more, so that 0.3 of 1 is in its own tenth whatever the rounding.
    if (max_score > 0)
        ++counts.at(static_cast<std::size_t>(std::clamp(score * 10 / max_score + 1e-9, 0.0, 10.0)));
}

void Distribution::show(const TemplateContext& page) const {
    const TemplateContext chart = page.include("BARS", "bars.html");
    const std::size_t most = std::max<std::size_t>(1, *std::ranges::max_element(counts));
    for (std::size_t tenth = 0; tenth < counts.size(); ++tenth)
        chart.add("BAR")
            .set("COUNT", counts[tenth] > 0 ? std::to_string(counts[tenth]) : "")
            .set("HEIGHT", 1 + 160 * counts[tenth] / most)
            .set("FROM", tenth * 10);
}

}  // namespace judge::report
