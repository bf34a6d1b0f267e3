// Adds one to every neighbour of a mine, even if it is a mine itself.
// fails on: "1 2\n**\n"
#include <stdio.h>

char grid[32][32];
char out[32][32];

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) {
        scanf("%31s", grid[i]);
        for (int j = 0; j < m; j++) out[i][j] = '0';
    }
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            if (grid[i][j] != '*') continue;
            for (int r = i - 1; r <= i + 1; r++) {
                for (int c = j - 1; c <= j + 1; c++) {
                    if (r >= 0 && r < n && c >= 0 && c < m) out[r][c]++;
                }
            }
            out[i][j] = '*';
        }
    }
    for (int i = 0; i < n; i++) puts(out[i]);
    return 0;
}
