#include <iostream>
#include <vector>

/// The submission defines it.
int largest(const std::vector<int>& numbers);

int main() {
    std::size_t count = 0;
    std::cin >> count;
    std::vector<int> numbers(count);
    for (int& number : numbers) std::cin >> number;
    std::cout << largest(numbers) << '\n';
}
