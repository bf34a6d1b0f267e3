// Stops the outer loop at n - 1, which loses a last run of one letter.
// fails on: "aab\n"
#include <stdio.h>
#include <string.h>

char s[256];

int main(void) {
    scanf("%255s", s);
    int n = (int)strlen(s);
    for (int i = 0; i < n - 1; i++) {
        int count = 1;
        while (s[i] == s[i + 1]) {
            count++;
            i++;
        }
        printf("%c%d", s[i], count);
    }
    putchar('\n');
    return 0;
}
