// Wrong: uses the number of rows for the number of columns too.
#include <cstdio>

char sheet[5][5] = {"0000", "0000", "0000", "0000"};

int main() {
    int n, m, best = 0;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (scanf(" %c", &sheet[r][c]) != 1) return 1;
    for (int mask = 0; mask < 1 << (n * n); mask++) {
        int sum = 0;
        for (int i = 0; i < n; i++) {
            int across = 0, down = 0;
            for (int j = 0; j < n; j++) {
                if (mask >> (i * n + j) & 1) across = across * 10 + sheet[i][j] - '0';
                else sum += across, across = 0;
                if (!(mask >> (j * n + i) & 1)) down = down * 10 + sheet[j][i] - '0';
                else sum += down, down = 0;
            }
            sum += across + down;
        }
        if (sum > best) best = sum;
    }
    printf("%d\n", best);
}
