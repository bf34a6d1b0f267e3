#include <fmt/core.h>

#include "tests/bench/bench.hpp"
#include "tests/bench/rounds.hpp"

namespace judge::bench {

bool arguments_and_files() {
    constexpr int count = 1000;
    test::Workspace space;
    space.write("sum.cpp", R"(#include <fstream>
#include <iostream>
int main(int count, char** words) {
    long a, b;
    if (count == 3) std::ifstream(words[1]) >> a, std::ifstream(words[2]) >> b;
    if (count != 3) std::cin >> a >> b;
    if (count == 2) std::ofstream(words[1]) << a + b << '\n';
    std::cout << a + b << '\n';
})");
    shell(space.folder(), "g++ -O2 sum.cpp -o sum");
    std::vector<Contender> contenders;
    for (const auto& [name, test] :
         {std::pair("a plain test", "{{input: {0} 7, output: {1}}}"),
          {"arguments and two given files",
           "{{args: [a, b], given_files: {{a: {{text: {0}}}, b: {{text: 7}}}}, output: {1}}}"},
          {"an argument, a given file and an expected one",
           "{{args: [out], input: {0} 7, given_files: {{a: {{text: {0}}}}}, expected_files: {{out: {{text: "
           "{1}}}}}}}"}}) {
        std::string yaml = "format: 1\ntests:\n";
        for (int number = 0; number < count; ++number)
            yaml += "- " + fmt::format(fmt::runtime(test), number, number + 7) + "\n";
        const std::string problem = space.write(fmt::format("{}.yaml", contenders.size()), yaml);
        contenders.push_back(
            {name, [&space, problem] {
                 const test::Reply reply = space.judge({"run", problem, "sum", "--no-cache", "--jobs", "1"});
                 require(reply.exit_status == 0, reply.all());
             }});
    }
    const std::vector<double> ratios = race(contenders, 7);
    return ratios[1] <= 1.3 && ratios[2] <= 1.3;
}

}  // namespace judge::bench
