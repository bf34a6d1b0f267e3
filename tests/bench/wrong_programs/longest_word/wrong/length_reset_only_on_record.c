// Resets the length only after a new longest word.
// fails on: "abc de fg\n"
#include <stdio.h>
#include <string.h>

char s[256];

int main(void) {
    fgets(s, sizeof s, stdin);
    int n = (int)strcspn(s, "\n");
    int words = 0, length = 0, best = 0, start = 0, best_start = 0;
    for (int i = 0; i <= n; i++) {
        if (i < n && s[i] != ' ') {
            if (i == 0 || s[i - 1] == ' ') {
                words++;
                start = i;
            }
            length++;
        } else if (length > best) {
            best = length;
            best_start = start;
            length = 0;
        }
    }
    printf("%d\n", words);
    for (int i = best_start; i < n && s[i] != ' '; i++) putchar(s[i]);
    putchar('\n');
    return 0;
}
