// Too slow: sums over every possible last block.
#include <vector>

int solution(int n) {
    std::vector<long long> ways(n + 1);
    ways[0] = 1;
    for (int i = 1; i <= n; i++) {
        for (int last = 1; last <= i; last++) {
            const int blocks = last == 1 ? 1 : last == 3 ? 5 : last % 3 == 0 ? 4 : 2;
            ways[i] = (ways[i] + blocks * ways[i - last]) % 1000000007;
        }
    }
    return (int)ways[n];
}
