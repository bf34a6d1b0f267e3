#include <stdio.h>

int a[512];
int b[512];

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int j = 0; j < m; j++) scanf("%d", &b[j]);
    int i = 0, j = 0;
    while (i < n && j < m) {
        if (a[i] <= b[j]) {
            printf("%d ", a[i++]);
        } else {
            printf("%d ", b[j++]);
        }
    }
    while (i < n) printf("%d ", a[i++]);
    while (j < m) printf("%d ", b[j++]);
    putchar('\n');
    return 0;
}
