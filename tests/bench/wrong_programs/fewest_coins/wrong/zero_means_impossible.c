// Marks an amount that cannot be made with 0, which is also the answer for the amount 0.
// fails on: "1 0\n5\n"
#include <stdio.h>

int coins[16];
int best[1024];

int main(void) {
    int n, amount;
    scanf("%d %d", &n, &amount);
    for (int i = 0; i < n; i++) {
        scanf("%d", &coins[i]);
        best[coins[i]] = 1;
    }
    for (int s = 1; s <= amount; s++) {
        for (int i = 0; i < n; i++) {
            if (coins[i] >= s || best[s - coins[i]] == 0) continue;
            int count = best[s - coins[i]] + 1;
            if (best[s] == 0 || count < best[s]) best[s] = count;
        }
    }
    printf("%d\n", best[amount] == 0 ? -1 : best[amount]);
    return 0;
}
