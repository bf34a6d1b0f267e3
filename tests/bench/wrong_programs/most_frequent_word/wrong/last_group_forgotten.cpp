// Sorts the words and counts groups, but never looks at the last group.
// fails on: "3\nant\nbee\nbee\n"
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<string> words(n);
    for (auto& w : words) cin >> w;
    sort(words.begin(), words.end());
    string best = words[0];
    int most = 1, count = 1;
    for (int i = 1; i < n; i++) {
        if (words[i] == words[i - 1]) {
            count++;
        } else {
            if (count > most) {
                most = count;
                best = words[i - 1];
            }
            count = 1;
        }
    }
    cout << best << " " << most << endl;
}
