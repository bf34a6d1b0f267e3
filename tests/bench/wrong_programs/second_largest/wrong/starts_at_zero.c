// Starts both the largest and the second largest at 0.
// fails on: "3\n-4 -2 -7\n"
#include <stdio.h>

int main(void) {
    int n;
    scanf("%d", &n);
    int first = 0, second = 0;
    for (int i = 0; i < n; i++) {
        int x;
        scanf("%d", &x);
        if (x > first) {
            second = first;
            first = x;
        } else if (x < first && x > second) {
            second = x;
        }
    }
    if (second == 0)
        puts("none");
    else
        printf("%d\n", second);
    return 0;
}
