#include "judge/kit/checker.hpp"

int main(int argc, char** argv) {
    judge::kit::Interactor talk(argc, argv);
    const auto coins = talk.input.integer();
    const auto heavy = talk.input.integer();
    talk.say(coins);
    std::string sign = talk.output.word();
    for (int weighings = 1; sign == "?"; ++weighings, sign = talk.output.word()) {
        talk.require(weighings <= 13, "more than 13 weighings");
        const auto count = talk.output.integer("k", 1, coins / 2);
        const auto left = talk.output.integer("a", 1, coins);
        const auto right = talk.output.integer("b", left + count, coins - count + 1);
        const auto holds_it = [&](std::int64_t first) { return first <= heavy && heavy < first + count; };
        talk.say(holds_it(left) ? "left" : holds_it(right) ? "right" : "equal");
    }
    talk.require(sign == "!", "a line starts with neither ? nor !");
    talk.require(talk.output.integer("x", 1, coins) == heavy, "that is not the heavy coin");
    talk.accept();
}
