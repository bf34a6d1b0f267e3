#include "judge/kit/checker.hpp"

int main(int argc, char** argv) {
    judge::kit::Checker check(argc, argv);
    const auto size = check.input.integer();
    const auto columns = check.output.integers(size, "column", 1, size);
    for (int row = 0; row < size; ++row) {
        for (int above = 0; above < row; ++above) {
            const auto apart = std::abs(columns[row] - columns[above]);
            check.require(apart != 0 && apart != row - above,
                          "the queens of rows " + std::to_string(above + 1) + " and " +
                              std::to_string(row + 1) + " attack each other");
        }
    }
    check.accept();
}
