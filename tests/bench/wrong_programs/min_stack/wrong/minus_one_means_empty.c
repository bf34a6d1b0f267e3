// Returns -1 from pop for an empty stack, though -1 may be a value.
// fails on: "2\npush -1\npop\n"
#include <stdio.h>
#include <string.h>

int values[256];
int size;

int pop(void) {
    if (size == 0) return -1;
    return values[--size];
}

int main(void) {
    int q;
    scanf("%d", &q);
    while (q--) {
        char op[8];
        scanf("%7s", op);
        if (strcmp(op, "push") == 0) {
            scanf("%d", &values[size++]);
        } else if (strcmp(op, "pop") == 0) {
            int x = pop();
            if (x == -1)
                puts("empty");
            else
                printf("%d\n", x);
        } else if (size == 0) {
            puts("empty");
        } else {
            int least = values[0];
            for (int i = 1; i < size; i++) {
                if (values[i] < least) least = values[i];
            }
            printf("%d\n", least);
        }
    }
    return 0;
}
