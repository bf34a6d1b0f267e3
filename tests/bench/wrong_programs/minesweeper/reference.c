#include <stdio.h>

char grid[32][32];

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%31s", grid[i]);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            int count = 0;
            for (int r = i - 1; r <= i + 1; r++) {
                for (int c = j - 1; c <= j + 1; c++) {
                    if (r >= 0 && r < n && c >= 0 && c < m && grid[r][c] == '*') count++;
                }
            }
            putchar(grid[i][j] == '*' ? '*' : '0' + count);
        }
        putchar('\n');
    }
    return 0;
}
