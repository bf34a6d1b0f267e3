// Prints the length as the one character '0' + count.
// fails on: "aaaaaaaaaa\n"
#include <stdio.h>
#include <string.h>

char s[256];

int main(void) {
    scanf("%255s", s);
    int n = (int)strlen(s);
    int count = 1;
    for (int i = 1; i <= n; i++) {
        if (s[i] == s[i - 1]) {
            count++;
        } else {
            printf("%c%c", s[i - 1], '0' + count);
            count = 1;
        }
    }
    putchar('\n');
    return 0;
}
