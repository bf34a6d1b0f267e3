#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n = 0;
    if (std::scanf("%d", &n) != 1) return 1;
    std::vector<int> posts(n);
    for (int& post : posts) {
        if (std::scanf("%d", &post) != 1) return 1;
    }
    std::sort(posts.begin(), posts.end());
    int best = 0;
    for (int i = 1; i < n; ++i) best = std::max(best, posts[i] - posts[i - 1]);
    std::printf("%d\n", best);
}
