// Looks for the goal only among neighbours, so it misses a start that is the goal.
// fails on: "1 1\n.\n"
#include <stdio.h>

char grid[32][32];
int steps[32][32];
int rows[512];
int columns[512];
const int dr[] = {0, 1, 0, -1};
const int dc[] = {1, 0, -1, 0};

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) {
        scanf("%31s", grid[i]);
        for (int j = 0; j < m; j++) steps[i][j] = -1;
    }
    int head = 0, tail = 0;
    if (grid[0][0] == '.') {
        steps[0][0] = 0;
        tail++;
    }
    while (head < tail) {
        int r = rows[head], c = columns[head];
        head++;
        for (int k = 0; k < 4; k++) {
            int y = r + dr[k], x = c + dc[k];
            if (y < 0 || y >= n || x < 0 || x >= m || grid[y][x] == '#' || steps[y][x] != -1) continue;
            steps[y][x] = steps[r][c] + 1;
            if (y == n - 1 && x == m - 1) {
                printf("%d\n", steps[y][x]);
                return 0;
            }
            rows[tail] = y;
            columns[tail] = x;
            tail++;
        }
    }
    puts("-1");
    return 0;
}
