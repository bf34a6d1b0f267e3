// Switches on the tens digit of the mean and has no case for 10.
// fails on: "100 100 100\n"
#include <stdio.h>

int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    if (a < 40 || b < 40 || c < 40) {
        puts("F");
        return 0;
    }
    switch ((a + b + c) / 3 / 10) {
        case 9: puts("A"); break;
        case 8: puts("B"); break;
        case 7: puts("C"); break;
        case 6: puts("D"); break;
        default: puts("F");
    }
    return 0;
}
