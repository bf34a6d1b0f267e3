// Sees no overlap only when the first interval lies to the left.
// fails on: "6 9\n1 2\n"
#include <stdio.h>

int main(void) {
    int a, b, c, d;
    scanf("%d %d %d %d", &a, &b, &c, &d);
    int low = a > c ? a : c;
    int high = b < d ? b : d;
    if (c <= b)
        printf("%d %d\n", low, high);
    else
        puts("empty");
    return 0;
}
