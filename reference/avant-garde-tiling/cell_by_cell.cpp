// Covers the cells in order, column by column, and assumes nothing about which outlines can occur.
// Bit k of a state says whether the k-th cell from the current one is already covered.
#include <array>
#include <vector>

namespace {

struct Offset {
    int down;
    int right;
};

// The other two cells of each tile, from its first cell in that order.
constexpr std::array<std::array<Offset, 2>, 6> tiles{{
    {{{1, 0}, {2, 0}}},
    {{{0, 1}, {0, 2}}},
    {{{1, 0}, {0, 1}}},
    {{{1, 0}, {1, 1}}},
    {{{0, 1}, {1, 1}}},
    {{{-1, 1}, {0, 1}}},
}};

std::vector<int> tiles_starting_in(int row) {
    std::vector<int> masks;
    for (const auto& tile : tiles) {
        int mask = 1;
        for (const Offset cell : tile) {
            if (row + cell.down >= 0 && row + cell.down < 3) mask |= 1 << (3 * cell.right + cell.down);
        }
        if (__builtin_popcount(mask) == 3) masks.push_back(mask);
    }
    return masks;
}

}  // namespace

int solution(int n) {
    constexpr int modulus = 1'000'000'007;
    const std::array<std::vector<int>, 3> masks{tiles_starting_in(0), tiles_starting_in(1),
                                                tiles_starting_in(2)};
    std::array<int, 64> ways{1};
    for (int cell = 0; cell < 3 * n; ++cell) {
        std::array<int, 64> next{};
        const auto add = [&](int state, int count) {
            next[state >> 1] = (next[state >> 1] + count) % modulus;
        };
        for (int state = 0; state < 64; ++state) {
            if (ways[state] == 0) continue;
            if (state % 2 == 1) add(state, ways[state]);
            for (const int mask : masks[cell % 3]) {
                if ((state & mask) == 0) add(state | mask, ways[state]);
            }
        }
        ways = next;
    }
    return ways[0];
}
