// A board with one planted shaft. What is not given is drawn.
//   --width N, --height N
//   --column first|last       where the shaft is
//   --depth N|middle|floor    empty cells above the first filled one
//   --rows 0110               which of the four rows beside the bar have their only gap in the shaft, top
//   first
//   --deep                    so have the rows above the bar, which it does not reach
//   --cave                    so have the rows below the cell on which the bar rests
//   --twin                    rows that the bar does not complete have their other gap in one neighbouring
//   column
//   --dense, --bare           other rows have as few gaps, or as many, as they can
#include "judge/kit/generator.hpp"

namespace {

using judge::kit::Count;
using judge::kit::Generator;

Count side(Generator& g, const char* name, int least) {
    const int fixed = static_cast<int>(g.option(name, 0));
    return fixed > 0 ? g.count(fixed, fixed) : g.count(least, 20);
}

int shaft_column(Generator& g, int width) {
    const std::string where = g.option("--column", "any");
    return where == "first" ? 0 : where == "last" ? width - 1 : static_cast<int>(g.integer(0, width - 1));
}

int shaft_depth(Generator& g, int height) {
    const std::string depth = g.option("--depth", "any");
    if (depth == "floor") return height;
    if (depth == "middle") return static_cast<int>(g.integer(5, height - (g.flag("--cave") ? 5 : 1)));
    return depth == "any" ? static_cast<int>(g.integer(4, height)) : std::stoi(depth);
}

}  // namespace

int main(int argc, char** argv) {
    Generator g(argc, argv);
    const Count width = side(g, "--width", 5);
    const bool needs_room = g.flag("--deep") || g.option("--depth", "") == "middle";
    const Count height = side(g, "--height", g.flag("--cave") ? 10 : needs_room ? 6 : 5);
    const int shaft = shaft_column(g, width);
    const int twin = shaft == 0 ? 1 : shaft - 1;
    const int depth = shaft_depth(g, height);
    std::string completed = g.option("--rows", "");
    while (completed.size() < 4) completed += g.chance(1, 2) ? '1' : '0';
    const auto fullness = g.flag("--bare") ? 0 : g.flag("--dense") || g.flag("--twin") ? 10 : g.integer(2, 9);

    g.line(width, height);
    g.repeat(height, [&](int row) {
        const bool is_beside_bar = row < depth && row >= depth - 4;
        const bool has_one_gap = is_beside_bar
                                     ? completed[row - depth + 4] == '1'
                                     : (row < depth && g.flag("--deep")) || (row > depth && g.flag("--cave"));
        std::vector<int> cells =
            g.repeat(width, [&] { return g.chance(fullness, 10) || has_one_gap ? 1 : 0; });
        if (row <= depth || has_one_gap) cells[shaft] = row == depth ? 1 : 0;
        const auto other = g.integer(0, width - 2);
        if (!has_one_gap) cells[g.flag("--twin") ? twin : other + (other >= shaft ? 1 : 0)] = 0;
        g.line(cells);
    });
}
