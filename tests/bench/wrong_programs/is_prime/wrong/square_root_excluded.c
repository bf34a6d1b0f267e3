// Loops while i * i < n, so the square of a prime passes.
// fails on: "25\n"
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    int prime = n >= 2;
    for (int i = 2; i * i < n; i++) {
        if (n % i == 0) prime = 0;
    }
    puts(prime ? "yes" : "no");
    return 0;
}
