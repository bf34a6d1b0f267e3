// Checks for a new greatest only when the number is not a new least.
// fails on: "9\n4\n9999\n"
#include <limits.h>
#include <stdio.h>

int a[128];

int main(void) {
    int n = 0, sum = 0, low = INT_MAX, high = 0, x;
    while (scanf("%d", &x) == 1 && x != 9999) {
        if (x < 0) continue;
        a[n++] = x;
        sum += x;
        if (x < low)
            low = x;
        else if (x > high)
            high = x;
    }
    if (n == 0) {
        puts("no data");
        return 0;
    }
    double mean = (double)sum / n;
    int above = 0;
    for (int i = 0; i < n; i++) {
        if (a[i] > mean) above++;
    }
    printf("%d %d %d\n", low, high, above);
    return 0;
}
