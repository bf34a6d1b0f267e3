// Subtracts the least and the greatest from the sum, but the greatest starts at 0.
// fails on: "-1 -2 -3\n"
#include <stdio.h>

int main(void) {
    int sum = 0, low = 1000, high = 0;
    for (int i = 0; i < 3; i++) {
        int x;
        scanf("%d", &x);
        sum += x;
        if (x < low) low = x;
        if (x > high) high = x;
    }
    printf("%d\n", sum - low - high);
    return 0;
}
