#include <stdio.h>

int main(void) {
    int n, b;
    scanf("%d %d", &n, &b);
    char digits[40];
    int count = 0;
    do {
        int d = n % b;
        digits[count++] = "0123456789ABCDEF"[d];
        n /= b;
    } while (n > 0);
    for (int i = count - 1; i >= 0; i--) putchar(digits[i]);
    putchar('\n');
    return 0;
}
