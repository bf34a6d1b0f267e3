// Carries an hour only above 60 minutes.
// fails on: "10 30\n30\n"
#include <stdio.h>

int main(void) {
    int h, m, k;
    scanf("%d %d %d", &h, &m, &k);
    h += k / 60;
    m += k % 60;
    if (m > 60) {
        m -= 60;
        h++;
    }
    h %= 24;
    printf("%02d:%02d\n", h, m);
    return 0;
}
