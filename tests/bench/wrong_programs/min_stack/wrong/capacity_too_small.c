// Keeps the textbook's capacity of 100, and drops a push when the stack is full.
// fails on: "102\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 1\npush 2\npop\n"
#include <stdio.h>
#include <string.h>

#define MAX_STACK_SIZE 100

int values[MAX_STACK_SIZE];
int least[MAX_STACK_SIZE];

int main(void) {
    int q, size = 0;
    scanf("%d", &q);
    while (q--) {
        char op[8];
        scanf("%7s", op);
        if (strcmp(op, "push") == 0) {
            int x;
            scanf("%d", &x);
            if (size == MAX_STACK_SIZE) continue;
            values[size] = x;
            least[size] = size > 0 && least[size - 1] < x ? least[size - 1] : x;
            size++;
        } else if (size == 0) {
            puts("empty");
        } else if (strcmp(op, "pop") == 0) {
            printf("%d\n", values[--size]);
        } else {
            printf("%d\n", least[size - 1]);
        }
    }
    return 0;
}
