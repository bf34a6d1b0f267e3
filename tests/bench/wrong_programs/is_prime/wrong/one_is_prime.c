// Calls 1 a prime.
// fails on: "1\n"
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    int prime = 1;
    for (int i = 2; i * i <= n; i++) {
        if (n % i == 0) prime = 0;
    }
    puts(prime ? "yes" : "no");
    return 0;
}
