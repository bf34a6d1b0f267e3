// Tests for a letter with < at the upper end, which leaves out z and Z.
// fails on: "1\nlazy\n"
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char s[128];
    fgets(s, sizeof s, stdin);
    int k = atoi(s);
    fgets(s, sizeof s, stdin);
    for (int i = 0; s[i] != '\0'; i++) {
        int c = (unsigned char)s[i];
        if (c >= 'a' && c < 'z') {
            c = 'a' + (c - 'a' + k) % 26;
        } else if (c >= 'A' && c < 'Z') {
            c = 'A' + (c - 'A' + k) % 26;
        }
        putchar(c);
    }
    return 0;
}
