#include "judge/kit/checker.hpp"

int main(int argc, char** argv) {
    judge::kit::Checker check(argc, argv);
    const auto count = check.input.integer();
    const auto numbers = check.input.integers(count);
    const auto given = check.output.integer("position", 1, count);
    check.require(numbers[given - 1] == numbers[check.answer.integer() - 1], "there is a larger number");
    check.accept();  // or check.accept(0.5, "why") for half the points
}
