// Compares only as many letters as the new word has, so a prefix matches.
// fails on: "3\ncart\ncar\ncar\n"
#include <stdio.h>
#include <string.h>

char words[256][16];
int counts[256];

int main(void) {
    int n, size = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        char w[16];
        scanf("%15s", w);
        int j = 0;
        while (j < size && strncmp(words[j], w, strlen(w)) != 0) j++;
        if (j == size) strcpy(words[size++], w);
        counts[j]++;
    }
    int best = 0;
    for (int j = 1; j < size; j++) {
        if (counts[j] > counts[best] || (counts[j] == counts[best] && strcmp(words[j], words[best]) < 0))
            best = j;
    }
    printf("%s %d\n", words[best], counts[best]);
    return 0;
}
