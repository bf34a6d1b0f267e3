// Keeps one minimum and does not restore it when that value is popped.
// fails on: "4\npush 5\npush 2\npop\nmin\n"
#include <stdio.h>
#include <string.h>

int values[256];
int least;

int main(void) {
    int q, size = 0;
    scanf("%d", &q);
    while (q--) {
        char op[8];
        scanf("%7s", op);
        if (strcmp(op, "push") == 0) {
            int x;
            scanf("%d", &x);
            values[size] = x;
            if (size == 0 || x < least) least = x;
            size++;
        } else if (size == 0) {
            puts("empty");
        } else if (strcmp(op, "pop") == 0) {
            printf("%d\n", values[--size]);
        } else {
            printf("%d\n", least);
        }
    }
    return 0;
}
