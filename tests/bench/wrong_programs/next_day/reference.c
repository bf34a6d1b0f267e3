#include <stdio.h>

int main(void) {
    int y, m, d;
    scanf("%d %d %d", &y, &m, &d);
    int days[13] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if ((y % 4 == 0 && y % 100 != 0) || y % 400 == 0) days[2] = 29;
    d++;
    if (d > days[m]) {
        d = 1;
        m++;
    }
    if (m > 12) {
        m = 1;
        y++;
    }
    printf("%d %d %d\n", y, m, d);
    return 0;
}
