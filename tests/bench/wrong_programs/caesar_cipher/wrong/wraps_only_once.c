// Subtracts 26 once, which is too little for a large k.
// fails on: "30\nxyz\n"
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    char s[128];
    fgets(s, sizeof s, stdin);
    int k = atoi(s);
    fgets(s, sizeof s, stdin);
    for (int i = 0; s[i] != '\0'; i++) {
        int c = (unsigned char)s[i];
        if (c >= 'a' && c <= 'z') {
            c += k;
            if (c > 'z') c -= 26;
        } else if (c >= 'A' && c <= 'Z') {
            c += k;
            if (c > 'Z') c -= 26;
        }
        putchar(c);
    }
    return 0;
}
