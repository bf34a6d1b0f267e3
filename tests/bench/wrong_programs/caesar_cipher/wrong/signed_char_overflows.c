// Adds the shift in a signed char, which passes 127 before it is wrapped.
// fails on: "10\nzoo\n"
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char s[128];
    fgets(s, sizeof s, stdin);
    int k = atoi(s) % 26;
    fgets(s, sizeof s, stdin);
    for (int i = 0; s[i] != '\0'; i++) {
        signed char c = s[i];
        if (c >= 'a' && c <= 'z') {
            c += k;
            if (c > 'z') c -= 26;
        } else if (c >= 'A' && c <= 'Z') {
            c = 'A' + (c - 'A' + k) % 26;
        }
        putchar(c);
    }
    return 0;
}
