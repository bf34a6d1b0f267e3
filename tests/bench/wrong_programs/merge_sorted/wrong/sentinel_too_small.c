// Ends each list with 999999999 for infinity, which a value may pass.
// fails on: "1 1\n1\n1000000000\n"
#include <stdio.h>

#define INF 999999999

int a[1024];
int b[1024];

int main(void) {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int j = 0; j < m; j++) scanf("%d", &b[j]);
    a[n] = INF;
    b[m] = INF;
    int i = 0, j = 0;
    for (int k = 0; k < n + m; k++) {
        if (a[i] <= b[j]) {
            printf("%d ", a[i++]);
        } else {
            printf("%d ", b[j++]);
        }
    }
    putchar('\n');
    return 0;
}
