#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main() {
    int cases = 0;
    if (std::scanf("%d", &cases) != 1) return 1;
    for (int n = 0; cases > 0 && std::scanf("%d", &n) == 1; --cases) {
        std::vector<long long> left(n + 1);
        for (int i = 1, weight = 0; i <= n && std::scanf("%d", &weight) == 1; ++i)
            left[i] = left[i - 1] + weight;
        long long best = left[n];
        for (int cut = 1; cut < n; ++cut) best = std::min(best, std::abs(left[n] - left[cut] - left[cut]));
        std::printf("%lld\n", best);
    }
}
