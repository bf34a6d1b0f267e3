// Joins two people without checking that their groups differ.
// fails on: "3 3\n1 2\n2 3\n1 3\n"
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
    int groups = n, largest = 1;
    while (m--) {
        int u, v;
        scanf("%d %d", &u, &v);
        int a = find(u), b = find(v);
        parent[b] = a;
        size[a] += size[b];
        groups--;
        if (size[a] > largest) largest = size[a];
    }
    printf("%d %d\n", groups, largest);
    return 0;
}
