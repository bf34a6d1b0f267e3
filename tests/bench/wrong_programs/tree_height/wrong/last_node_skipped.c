// Loops over the nodes with v < n, so node n is never visited.
// fails on: "3\n1 2\n2 3\n"
#include <stdio.h>

int n;
char joined[512][512];

int height(int u, int parent) {
    int best = 0;
    for (int v = 1; v < n; v++) {
        if (joined[u][v] && v != parent) {
            int h = height(v, u) + 1;
            if (h > best) best = h;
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
