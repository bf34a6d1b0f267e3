// Rules out all even numbers first, 2 among them.
// fails on: "2\n"
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    int prime = n >= 2 && n % 2 != 0;
    for (int i = 3; i * i <= n; i += 2) {
        if (n % i == 0) prime = 0;
    }
    puts(prime ? "yes" : "no");
    return 0;
}
