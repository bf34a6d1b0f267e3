#include <algorithm>
#include <vector>

int largest(const std::vector<int>& numbers) { return *std::max_element(numbers.begin(), numbers.end()); }
