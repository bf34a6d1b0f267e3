#include <stdio.h>
#include <string.h>

int values[256];
int least[256];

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
