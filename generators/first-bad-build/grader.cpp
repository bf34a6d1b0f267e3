#include <cstdlib>
#include <iostream>

#include "builds.h"

namespace {
int bad = 0;
int questions = 0;
}  // namespace

bool is_bad(int build) {
    if (++questions > 31) {
        std::cout << "more than 31 questions\n";
        std::exit(0);
    }
    return build >= bad;
}

int main() {
    int builds = 0;
    std::cin >> builds >> bad;
    std::cout << first_bad(builds) << '\n';
}
