// Keeps the height of the last child, not the greatest.
// fails on: "4\n1 2\n1 3\n2 4\n"
#include <stdio.h>

int n;
char joined[512][512];

int height(int u, int parent) {
    int best = 0;
    for (int v = 1; v <= n; v++) {
        if (joined[u][v] && v != parent) {
            best = height(v, u) + 1;
        }
    }
    return best;
}

int main(void) {
    scanf("%d", &n);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        joined[u][v] = 1;
        joined[v][u] = 1;
    }
    printf("%d\n", height(1, 0));
    return 0;
}
