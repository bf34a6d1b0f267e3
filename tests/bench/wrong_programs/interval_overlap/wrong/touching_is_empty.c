// Calls an intersection of one point empty.
// fails on: "1 3\n3 5\n"
#include <stdio.h>

int main(void) {
    int a, b, c, d;
    scanf("%d %d %d %d", &a, &b, &c, &d);
    int low = a > c ? a : c;
    int high = b < d ? b : d;
    if (low < high)
        printf("%d %d\n", low, high);
    else
        puts("empty");
    return 0;
}
