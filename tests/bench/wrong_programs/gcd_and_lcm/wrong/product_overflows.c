// Multiplies the two numbers in an int.
// fails on: "50000 60000\n"
#include <stdio.h>

int main(void) {
    int a, b;
    scanf("%d %d", &a, &b);
    int x = a, y = b;
    while (y != 0) {
        int r = x % y;
        x = y;
        y = r;
    }
    printf("%d %d\n", x, a * b / x);
    return 0;
}
