// The town farthest from any town is one end of a longest route.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

namespace {

std::vector<std::vector<std::pair<int, int>>> roads;

/// The distance to the farthest town, and that town.
std::pair<long long, int> farthest(int town, int from) {
    std::pair<long long, int> best{0, town};
    for (const auto& [next, length] : roads[town]) {
        if (next == from) continue;
        const auto [distance, end] = farthest(next, town);
        best = std::max(best, {distance + length, end});
    }
    return best;
}

}  // namespace

int main() {
    int n = 0;
    if (std::scanf("%d", &n) != 1) return 1;
    roads.resize(n + 1);
    for (int i = 1, a = 0, b = 0, length = 0; i < n; ++i) {
        if (std::scanf("%d %d %d", &a, &b, &length) != 3) return 1;
        roads[a].emplace_back(b, length);
        roads[b].emplace_back(a, length);
    }
    std::printf("%lld\n", farthest(farthest(1, 0).second, 0).first);
}
