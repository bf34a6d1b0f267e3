#include <stdio.h>

int main(void) {
    int a = 0;
    int b = 0;
    int c = 0;
    if (scanf("%d %d %d", &a, &b, &c) != 3) return 1;
    const int low = a < b ? a : b;
    const int high = a < b ? b : a;
    printf("%d\n", c < low ? low : c > high ? high : c);
    return 0;
}
