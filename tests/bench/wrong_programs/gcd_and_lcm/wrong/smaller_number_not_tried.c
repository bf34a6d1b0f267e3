// Tries divisors only below the smaller number.
// fails on: "4 8\n"
#include <stdio.h>

int main(void) {
    long long a, b;
    scanf("%lld %lld", &a, &b);
    long long g = 1;
    for (int i = 1; i < a && i < b; i++) {
        if (a % i == 0 && b % i == 0) g = i;
    }
    printf("%lld %lld\n", g, a * b / g);
    return 0;
}
