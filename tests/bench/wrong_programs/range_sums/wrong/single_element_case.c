// Treats l == r as a special case, and prints the prefix sum for the element.
// fails on: "3 1\n1 2 3\n2 2\n"
#include <stdio.h>

long long prefix[1024];

int main(void) {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) {
        int x;
        scanf("%d", &x);
        prefix[i] = prefix[i - 1] + x;
    }
    while (q--) {
        int l, r;
        scanf("%d %d", &l, &r);
        if (l == r)
            printf("%lld\n", prefix[l]);
        else
            printf("%lld\n", prefix[r] - prefix[l - 1]);
    }
    return 0;
}
