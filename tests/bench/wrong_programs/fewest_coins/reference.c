#include <stdio.h>

#define INF 1000000

int coins[16];
int best[1024];

int main(void) {
    int n, amount;
    scanf("%d %d", &n, &amount);
    for (int i = 0; i < n; i++) scanf("%d", &coins[i]);
    for (int s = 1; s <= amount; s++) {
        best[s] = INF;
        for (int i = 0; i < n; i++) {
            if (coins[i] <= s && best[s - coins[i]] + 1 < best[s]) best[s] = best[s - coins[i]] + 1;
        }
    }
    printf("%d\n", best[amount] == INF ? -1 : best[amount]);
    return 0;
}
