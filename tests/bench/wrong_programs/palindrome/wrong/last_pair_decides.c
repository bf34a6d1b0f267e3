// Overwrites the flag for every pair, so only the innermost pair counts.
// fails on: "abbc\n"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    char s[128];
    scanf("%127s", s);
    int n = (int)strlen(s);
    int same = 1;
    for (int i = 0; i < n / 2; i++) {
        if (tolower(s[i]) != tolower(s[n - 1 - i]))
            same = 0;
        else
            same = 1;
    }
    puts(same ? "yes" : "no");
    return 0;
}
