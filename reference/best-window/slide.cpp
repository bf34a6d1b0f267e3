#include <algorithm>
#include <vector>

long long solution(const std::vector<int>& a, int k) {
    long long sum = 0;
    for (int i = 0; i < k; ++i) sum += a[i];
    long long best = sum;
    for (std::size_t i = k; i < a.size(); ++i) {
        sum += a[i];
        sum -= a[i - k];
        best = std::max(best, sum);
    }
    return best;
}
