// Always takes the largest coin that fits.
// fails on: "3 6\n1 3 4\n"
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n, amount;
    cin >> n >> amount;
    vector<int> coins(n);
    for (int& c : coins) cin >> c;
    sort(coins.rbegin(), coins.rend());
    int count = 0;
    for (int c : coins) {
        count += amount / c;
        amount %= c;
    }
    cout << (amount == 0 ? count : -1) << endl;
}
