// For each amount in turn, the best last coin.
#include <iostream>
#include <vector>

int main() {
    int kinds = 0;
    int amount = 0;
    std::cin >> kinds >> amount;
    std::vector<int> value(kinds + 1, 1);
    for (int kind = 1; kind <= kinds; ++kind) std::cin >> value[kind];
    std::vector<int> fewest(amount + 1);
    std::vector<int> last(amount + 1);
    for (int sum = 1; sum <= amount; ++sum) {
        for (int kind = 1; kind <= kinds; ++kind) {
            if (value[kind] <= sum && fewest[sum - value[kind]] < fewest[sum - value[last[sum]]])
                last[sum] = kind;
        }
        fewest[sum] = fewest[sum - value[last[sum]]] + 1;
    }
    std::vector<int> counts(kinds + 1);
    for (; amount > 0; amount -= value[last[amount]]) ++counts[last[amount]];
    for (int kind = 0; kind <= kinds; ++kind) std::cout << counts[kind] << (kind < kinds ? ' ' : '\n');
}
