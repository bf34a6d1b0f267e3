// Does not ignore case.
// fails on: "Level\n"
#include <stdio.h>
#include <string.h>

int main(void) {
    char s[128];
    scanf("%127s", s);
    int n = (int)strlen(s);
    int same = 1;
    for (int i = 0; i < n / 2; i++) {
        if (s[i] != s[n - 1 - i]) same = 0;
    }
    puts(same ? "yes" : "no");
    return 0;
}
