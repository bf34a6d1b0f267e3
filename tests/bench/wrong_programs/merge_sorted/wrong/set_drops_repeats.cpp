// Merges through a set, which drops repeated values.
// fails on: "2 1\n4 4\n6\n"
#include <iostream>
#include <set>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    set<int> all;
    for (int i = 0; i < n + m; i++) {
        int x;
        cin >> x;
        all.insert(x);
    }
    for (int x : all) cout << x << " ";
    cout << endl;
}
