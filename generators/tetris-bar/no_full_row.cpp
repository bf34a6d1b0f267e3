// The rule that the input's description cannot state: no row is complete at the start.
#include "judge/kit/validator.hpp"

int main() {
    judge::kit::Validator input;
    const auto columns = input.integer("C");
    const auto rows = input.integer("R");
    for (int row = 1; row <= rows; ++row) {
        std::int64_t filled = 0;
        for (int column = 0; column < columns; ++column) filled += input.integer("a cell", 0, 1);
        input.require(filled < columns, "row " + std::to_string(row) + " is already complete");
    }
    input.end();
}
