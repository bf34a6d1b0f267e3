// A row is completed when the bar covers it and it has exactly one gap.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int columns = 0;
    int rows = 0;
    if (std::scanf("%d %d", &columns, &rows) != 2) return 1;
    std::vector<int> gaps(rows);
    std::vector<int> depth(columns, rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            int cell = 0;
            if (std::scanf("%d", &cell) != 1) return 1;
            if (cell == 0) ++gaps[row];
            if (cell == 1) depth[column] = std::min(depth[column], row);
        }
    }
    int best_column = 0;
    long best = 0;
    for (int column = 0; column < columns; ++column) {
        if (depth[column] < 4) continue;
        const long completed = std::count(gaps.begin() + depth[column] - 4, gaps.begin() + depth[column], 1);
        if (completed > best) {
            best = completed;
            best_column = column + 1;
        }
    }
    std::printf("%d %ld\n", best_column, best);
}
