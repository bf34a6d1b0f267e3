#include <stdio.h>

int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    double mean = (a + b + c) / 3.0;
    if (a < 40 || b < 40 || c < 40 || mean < 60)
        puts("F");
    else if (mean >= 90)
        puts("A");
    else if (mean >= 80)
        puts("B");
    else if (mean >= 70)
        puts("C");
    else
        puts("D");
    return 0;
}
