// Changes the second largest only when it finds a new maximum.
// fails on: "3\n1 9 5\n"
#include <limits.h>
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    int first = INT_MIN, second = INT_MIN;
    for (int i = 0; i < n; i++) {
        int x;
        scanf("%d", &x);
        if (x > first) {
            second = first;
            first = x;
        }
    }
    if (second == INT_MIN)
        puts("none");
    else
        printf("%d\n", second);
    return 0;
}
