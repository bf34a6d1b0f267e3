// A weighing has three outcomes, so each leaves a third of the coins.
#include <iostream>
#include <string>

int main() {
    int count = 0;
    int first = 1;
    std::cin >> count;
    while (count > 1) {
        const int third = (count + 2) / 3;
        std::cout << "? " << third << ' ' << first << ' ' << first + third << std::endl;
        std::string heavier;
        std::cin >> heavier;
        first += heavier == "left" ? 0 : heavier == "right" ? third : 2 * third;
        count = heavier == "equal" ? count - 2 * third : third;
    }
    std::cout << "! " << first << std::endl;
}
