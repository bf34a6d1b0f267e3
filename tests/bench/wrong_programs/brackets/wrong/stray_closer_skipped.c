// Skips a closing bracket that meets an empty stack.
// fails on: "())\n"
#include <stdio.h>

char s[128];
char stack[128];

int main(void) {
    scanf("%127s", s);
    int size = 0, ok = 1;
    for (int i = 0; s[i] != '\0' && ok; i++) {
        if (s[i] == '(') {
            stack[size++] = ')';
        } else if (s[i] == '[') {
            stack[size++] = ']';
        } else if (s[i] == '{') {
            stack[size++] = '}';
        } else if (size > 0 && stack[size - 1] == s[i]) {
            size--;
        } else if (size > 0) {
            ok = 0;
        }
    }
    puts(ok && size == 0 ? "yes" : "no");
    return 0;
}
