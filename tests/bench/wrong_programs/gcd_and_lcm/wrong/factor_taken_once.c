// Divides out each common factor with if where while is needed.
// fails on: "8 12\n"
#include <stdio.h>

int main(void) {
    long long a, b;
    scanf("%lld %lld", &a, &b);
    long long g = 1;
    for (int i = 2; i <= a && i <= b; i++) {
        if (a % i == 0 && b % i == 0) {
            g *= i;
            a /= i;
            b /= i;
        }
    }
    printf("%lld %lld\n", g, g * a * b);
    return 0;
}
