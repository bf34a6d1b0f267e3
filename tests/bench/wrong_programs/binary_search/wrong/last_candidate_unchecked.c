// Loops while low < high, so the last candidate is never looked at.
// fails on: "3\n1 2 3\n1\n3\n"
#include <stdio.h>

int a[1024];

int find(int n, int x) {
    int low = 0, high = n - 1, found = -1;
    while (low < high) {
        int mid = (low + high) / 2;
        if (a[mid] == x) {
            found = mid + 1;
            high = mid - 1;
        } else if (a[mid] < x) {
            low = mid + 1;
        } else {
            high = mid - 1;
        }
    }
    return found;
}

int main(void) {
    int n, q;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    scanf("%d", &q);
    while (q--) {
        int x;
        scanf("%d", &x);
        printf("%d\n", find(n, x));
    }
    return 0;
}
