// Subtracts 24 hours once, though two midnights may pass.
// fails on: "23 0\n1600\n"
#include <stdio.h>

int main(void) {
    int h, m, k;
    scanf("%d %d %d", &h, &m, &k);
    h += k / 60;
    m += k % 60;
    if (m >= 60) {
        m -= 60;
        h++;
    }
    if (h >= 24) h -= 24;
    printf("%02d:%02d\n", h, m);
    return 0;
}
