// Wraps the hour before the minutes carry into it.
// fails on: "23 50\n20\n"
#include <stdio.h>

int main(void) {
    int h, m, k;
    scanf("%d %d %d", &h, &m, &k);
    h = (h + k / 60) % 24;
    m += k % 60;
    if (m >= 60) {
        m -= 60;
        h++;
    }
    printf("%02d:%02d\n", h, m);
    return 0;
}
