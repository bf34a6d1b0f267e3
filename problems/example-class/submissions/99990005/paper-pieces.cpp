// Marks each cell horizontal or vertical in every possible way. Neighbours with the same mark share a strip,
// because joining two strips never lowers the sum.
#include <algorithm>
#include <cstdio>

int main() {
    int rows = 0;
    int columns = 0;
    char sheet[4][5] = {};
    if (std::scanf("%d %d", &rows, &columns) != 2) return 1;
    for (int row = 0; row < rows; ++row) {
        if (std::scanf("%4s", sheet[row]) != 1) return 1;
    }
    int best = 0;
    for (int vertical = 0; vertical < 1 << (rows * columns); ++vertical) {
        int sum = 0;
        int column_place[4] = {1, 1, 1, 1};
        for (int row = rows - 1; row >= 0; --row) {
            int row_place = 1;
            for (int column = columns - 1; column >= 0; --column) {
                const bool is_vertical = (vertical >> (row * columns + column) & 1) != 0;
                sum += (sheet[row][column] - '0') * (is_vertical ? column_place[column] : row_place);
                column_place[column] = is_vertical ? column_place[column] * 10 : 1;
                row_place = is_vertical ? 1 : row_place * 10;
            }
        }
        best = std::max(best, sum);
    }
    std::printf("%d\n", best);
}
