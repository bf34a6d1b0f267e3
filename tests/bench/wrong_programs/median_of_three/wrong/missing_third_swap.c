// Sorts with two swaps and does not compare the first pair again.
// fails on: "2 3 1\n"
#include <stdio.h>

int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    if (a > b) {
        int t = a;
        a = b;
        b = t;
    }
    if (b > c) {
        int t = b;
        b = c;
        c = t;
    }
    printf("%d\n", b);
    return 0;
}
