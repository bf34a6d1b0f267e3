// Sets depths while reading, as if one end of each edge had been reached already.
// fails on: "4\n3 4\n2 3\n1 2\n"
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> depth(n + 1, -1);
    depth[1] = 0;
    for (int i = 1; i < n; i++) {
        int u, v;
        cin >> u >> v;
        if (depth[u] >= 0)
            depth[v] = depth[u] + 1;
        else
            depth[u] = depth[v] + 1;
    }
    cout << *max_element(depth.begin(), depth.end()) << endl;
}
