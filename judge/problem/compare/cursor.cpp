#include "judge/problem/compare/cursor.hpp"

#include <algorithm>

namespace judge::compare {

std::size_t skip_long_common(Cursor& a, Cursor& b) {
    const std::size_t start = a.offset();
    // Steps grow, because most runs of agreement are either a few bytes or the whole file.
    for (std::size_t step = 16;; step = std::min<std::size_t>(step * 4, 65536)) {
        const std::string_view left = a.rest().substr(0, step);
        const std::string_view right = b.rest().substr(0, step);
        const bool agrees = left.size() == step && left == right;
        const std::size_t same =
            agrees ? step
                   : std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first - left.begin();
        a.advance(same);
        b.advance(same);
        if (!agrees) return a.offset() - start;
    }
}

}  // namespace judge::compare
