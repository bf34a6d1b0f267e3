#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int w = 0;
    int h = 0;
    if (std::scanf("%d %d", &w, &h) != 2) return 1;
    std::vector<int> holes(h);
    std::vector<int> top(w, h);
    for (int row = 0; row < h; ++row) {
        for (int column = 0; column < w; ++column) {
            int cell = 0;
            if (std::scanf("%d", &cell) != 1) return 1;
            if (cell == 0) ++holes[row];
            if (cell == 1) top[column] = std::min(top[column], row);
        }
    }
    int best_column = 0;
    long best = 0;
    for (int column = 0; column < w; ++column) {
        if (top[column] < 4) continue;
        const long lines = std::count(holes.begin() + top[column] - 4, holes.begin() + top[column], 1);
        if (lines > best) {
            best = lines;
            best_column = column + 1;
        }
    }
    std::printf("%d %ld\n", best_column, best);
}
