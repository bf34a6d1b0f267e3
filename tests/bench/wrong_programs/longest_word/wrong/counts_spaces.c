// Counts a word at every space, even after another space.
// fails on: "a  bc\n"
#include <stdio.h>
#include <string.h>

char s[256];

int main(void) {
    fgets(s, sizeof s, stdin);
    int n = (int)strcspn(s, "\n");
    int words = 0, length = 0, best = 0, start = 0;
    for (int i = 0; i <= n; i++) {
        if (i < n && s[i] != ' ') {
            length++;
        } else {
            words++;
            if (length > best) {
                best = length;
                start = i - length;
            }
            length = 0;
        }
    }
    printf("%d\n%.*s\n", words, best, s + start);
    return 0;
}
