// Loops while n > 0, so 0 has no digits.
// fails on: "0 2\n"
#include <stdio.h>

int main(void) {
    int n, b;
    scanf("%d %d", &n, &b);
    char digits[40];
    int count = 0;
    while (n > 0) {
        int d = n % b;
        digits[count++] = d < 10 ? '0' + d : 'A' + d - 10;
        n /= b;
    }
    for (int i = count - 1; i >= 0; i--) putchar(digits[i]);
    putchar('\n');
    return 0;
}
