// Accepts sides of which two add up to exactly the third.
// fails on: "1 2 3\n"
#include <stdio.h>

int main(void) {
    int a, b, c;
    scanf("%d %d %d", &a, &b, &c);
    if (a + b < c || a + c < b || b + c < a)
        puts("invalid");
    else if (a == b && b == c)
        puts("equilateral");
    else if (a == b || b == c || a == c)
        puts("isosceles");
    else
        puts("scalene");
    return 0;
}
