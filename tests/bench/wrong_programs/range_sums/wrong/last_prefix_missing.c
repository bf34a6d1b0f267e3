// Builds the prefix sums only up to n - 1.
// fails on: "3 1\n1 2 3\n2 3\n"
#include <stdio.h>

int a[1024];
long long prefix[1024];

int main(void) {
    int n, q;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
    for (int i = 1; i < n; i++) prefix[i] = prefix[i - 1] + a[i];
    while (q--) {
        int l, r;
        scanf("%d %d", &l, &r);
        printf("%lld\n", prefix[r] - prefix[l - 1]);
    }
    return 0;
}
