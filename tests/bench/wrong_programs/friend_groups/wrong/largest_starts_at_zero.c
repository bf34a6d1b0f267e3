// Starts the largest size at 0 and updates it only on a union.
// fails on: "3 0\n"
#include <stdio.h>

int parent[256];
int size[256];

int find(int x) {
    while (parent[x] != x) x = parent[x];
    return x;
}

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) {
        parent[i] = i;
        size[i] = 1;
    }
    int groups = n, largest = 0;
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        int a = find(u), b = find(v);
        if (a == b) continue;
        parent[b] = a;
        size[a] += size[b];
        groups--;
        if (size[a] > largest) largest = size[a];
    }
    printf("%d %d\n", groups, largest);
    return 0;
}
