// Stores each edge in one direction only.
// fails on: "2\n2 1\n"
#include <stdio.h>

int n;
char joined[512][512];

int height(int u, int parent) {
    int best = 0;
    for (int v = 1; v <= n; v++) {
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
    }
    printf("%d\n", height(1, 0));
    return 0;
}
