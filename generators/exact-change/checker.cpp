#include "judge/kit/checker.hpp"

int main(int argc, char** argv) {
    judge::kit::Checker check(argc, argv);
    const auto kinds = check.input.integer();
    auto left = check.input.integer();
    std::int64_t used = 0;
    std::int64_t fewest = 0;
    for (int kind = 0; kind <= kinds; ++kind) {
        const auto count = check.output.integer("count", 0, 10000);
        left -= count * (kind == 0 ? 1 : check.input.integer());
        used += count;
        fewest += check.answer.integer();
    }
    check.require(left == 0, "the coins do not add up to the amount");
    if (used < fewest) judge::kit::Checker::fail("the output has fewer coins than the answer");
    if (used > fewest) check.accept(0.5, "fewer coins would do");
    check.accept();
}
