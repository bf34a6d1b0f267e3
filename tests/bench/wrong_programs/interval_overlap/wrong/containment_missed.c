// Checks only whether an end of the second interval lies in the first.
// fails on: "3 4\n1 9\n"
#include <stdio.h>

int main(void) {
    int a, b, c, d;
    scanf("%d %d %d %d", &a, &b, &c, &d);
    int low = a > c ? a : c;
    int high = b < d ? b : d;
    if ((a <= c && c <= b) || (a <= d && d <= b))
        printf("%d %d\n", low, high);
    else
        puts("empty");
    return 0;
}
