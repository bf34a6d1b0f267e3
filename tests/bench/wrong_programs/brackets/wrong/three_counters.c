// Keeps a counter for each kind in place of a stack, so crossed pairs pass.
// fails on: "([)]\n"
#include <stdio.h>

char s[128];

int main(void) {
    scanf("%127s", s);
    int parens = 0, squares = 0, braces = 0, ok = 1;
    for (int i = 0; s[i] != '\0'; i++) {
        if (s[i] == '(') parens++;
        if (s[i] == ')') parens--;
        if (s[i] == '[') squares++;
        if (s[i] == ']') squares--;
        if (s[i] == '{') braces++;
        if (s[i] == '}') braces--;
        if (parens < 0 || squares < 0 || braces < 0) ok = 0;
    }
    puts(ok && parens == 0 && squares == 0 && braces == 0 ? "yes" : "no");
    return 0;
}
