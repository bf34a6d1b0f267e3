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
            printf("%c%d", s[i - 1], count);
            count = 1;
        }
    }
    putchar('\n');
    return 0;
}
