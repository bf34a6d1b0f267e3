// Tests for the middle with < only, so a tie falls through to c.
// fails on: "3 3 1\n"
#include <stdio.h>

int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    if ((b < a && a < c) || (c < a && a < b))
        printf("%d\n", a);
    else if ((a < b && b < c) || (c < b && b < a))
        printf("%d\n", b);
    else
        printf("%d\n", c);
    return 0;
}
