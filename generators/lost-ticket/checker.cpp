#include "judge/kit/checker.hpp"
#include <utility>

int main(int argc, char** argv) {
    judge::kit::Checker check(argc, argv);
    check.input.word();
    const auto tickets = check.input.integers(check.input.integer());
    // Hard to foresee by chance, and the same in both passes.
    std::uint64_t mix = 0;
    for (const auto ticket : tickets) mix = mix * 1000003 + static_cast<std::uint64_t>(ticket);
    const auto lost = tickets[mix % 1000000007 % tickets.size()];

    if (check.pass() == 1) {
        std::string text = "recall " + std::to_string(check.output.integer("note", 0, 999999));
        char before = '\n';
        for (const auto ticket : tickets) {
            if (ticket != lost) text += std::exchange(before, ' ') + std::to_string(ticket);
        }
        check.next_pass(text + "\n");
    }
    check.require(check.output.integer("ticket") == lost, "that is not the lost ticket");
    check.accept();
}
