// Collects the digits of a base up to 10 in a decimal number, which overflows.
// fails on: "2000000 2\n"
#include <stdio.h>

int main(void) {
    int n, b;
    scanf("%d %d", &n, &b);
    if (b <= 10) {
        unsigned long long result = 0, place = 1;
        while (n > 0) {
            result += n % b * place;
            place *= 10;
            n /= b;
        }
        printf("%llu\n", result);
        return 0;
    }
    char digits[40];
    int count = 0;
    do {
        int d = n % b;
        digits[count++] = d < 10 ? '0' + d : 'A' + d - 10;
        n /= b;
    } while (n > 0);
    for (int i = count - 1; i >= 0; i--) putchar(digits[i]);
    putchar('\n');
    return 0;
}
