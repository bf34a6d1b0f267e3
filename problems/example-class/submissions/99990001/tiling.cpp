// The tilings with no vertical cut number 1, 2, 5 for widths 1 to 3, then 2, 2, 4 over and over. Summing over
// the last such block, and subtracting the same sum for n - 3, leaves
//   a(n) = a(n-1) + 2a(n-2) + 6a(n-3) + a(n-4) - a(n-6).
#include <vector>

int solution(int n) {
    constexpr long long modulus = 1'000'000'007;
    std::vector<long long> ways{1, 1, 3, 10, 23, 62};
    for (int width = 6; width <= n; ++width) {
        const long long added = ways[width - 1] + 2 * ways[width - 2] + 6 * ways[width - 3] + ways[width - 4];
        ways.push_back((added + modulus - ways[width - 6]) % modulus);
    }
    return static_cast<int>(ways[n]);
}
