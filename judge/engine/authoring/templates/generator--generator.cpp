#include "judge/kit/generator.hpp"

int main(int argc, char** argv) {
    judge::kit::Generator g(argc, argv);
    const auto most = g.option("--most", 1'000'000'000);
    const auto n = g.count(1, 1000);
    g.line(n);
    g.line(g.repeat(n, [&] { return g.integer(-1'000'000'000, most); }));
}
