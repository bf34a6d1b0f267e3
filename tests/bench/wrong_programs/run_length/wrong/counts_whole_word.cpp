// Keeps one count for each letter and never resets it for a later run.
// fails on: "aabaa\n"
#include <iostream>
#include <map>
#include <string>
using namespace std;

int main() {
    string s;
    cin >> s;
    map<char, int> count;
    for (size_t i = 0; i < s.size(); i++) {
        count[s[i]]++;
        if (i + 1 == s.size() || s[i + 1] != s[i]) cout << s[i] << count[s[i]];
    }
    cout << endl;
}
