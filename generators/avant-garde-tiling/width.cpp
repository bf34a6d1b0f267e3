// A width from --from to --to, with --residue modulo 3 if that is given. --aim picks widths at which the last
// step of the recurrence is hard on modular arithmetic, which a random width seldom is:
//   first-wrap       the first answer that needs the modulus
//   borrow           the subtraction takes the sum below zero
//   reduced-borrow   it does so after the sum has been reduced
//   negative         a remainder that was left negative, here or earlier, shows in the answer
//   large-sum        the sum is more than eight times the modulus
#include "judge/kit/generator.hpp"

namespace {

using judge::kit::Integer;

constexpr Integer modulus = 1'000'000'007;

Integer added(const std::vector<Integer>& ways, Integer n) {
    return ways[n - 1] + 2 * ways[n - 2] + 6 * ways[n - 3] + ways[n - 4];
}

}  // namespace

int main(int argc, char** argv) {
    judge::kit::Generator g(argc, argv);
    const std::string aim = g.option("--aim", "any");
    const Integer from = g.option("--from", 6);
    const Integer to = g.option("--to", 100'000);
    const Integer residue = g.option("--residue", -1);

    std::vector<Integer> ways{1, 1, 3, 10, 23, 62};
    std::vector<Integer> signed_ways = ways;
    std::vector<Integer> widths;
    for (Integer n = 6; n <= to; ++n) {
        const Integer sum = added(ways, n) - ways[n - 6];
        ways.push_back((sum + modulus) % modulus);
        signed_ways.push_back((added(signed_ways, n) - signed_ways[n - 6]) % modulus);
        const bool is_aimed_at = aim == "first-wrap"       ? sum >= modulus && widths.empty()
                                 : aim == "borrow"         ? sum < 0
                                 : aim == "reduced-borrow" ? added(ways, n) % modulus < ways[n - 6]
                                 : aim == "negative"       ? signed_ways[n] < 0
                                 : aim == "large-sum"      ? sum > 8 * modulus
                                                           : true;
        if (is_aimed_at && n >= from && (residue < 0 || n % 3 == residue)) widths.push_back(n);
    }
    g.line(g.pick(widths));
}
