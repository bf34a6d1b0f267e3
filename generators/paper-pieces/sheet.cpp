// A sheet of --rows by --columns. With --zeros, it starts with a zero and ends with another digit.
// --aim says what the best cut must be like. Sheets are drawn until one is:
//   rows, columns    cutting all one way beats cutting all the other way
//   mixed            it beats both
//   beats-greedy     it beats both, and also taking the most valuable strip first
//   beats-one-cut    it beats cutting the sheet in two and then each part all one way
// On uniform digits the best cut is almost never mixed, so these are drawn with many zeros.
#include <algorithm>

#include "judge/kit/generator.hpp"

namespace {

using judge::kit::Count;
using judge::kit::Generator;

class Sheet {
public:
    explicit Sheet(std::vector<std::string> digits)
        : digits_(std::move(digits)),
          rows_(static_cast<int>(digits_.size())),
          columns_(static_cast<int>(digits_[0].size())) {}

    bool suits(const std::string& aim) {
        const int by_rows = one_way(0, 0, rows_, columns_, false);
        const int by_columns = one_way(0, 0, rows_, columns_, true);
        if (aim == "rows") return by_rows > by_columns;
        if (aim == "columns") return by_columns > by_rows;
        if (aim == "any") return true;
        known_.assign(std::size_t{1} << (rows_ * columns_), -1);
        const int rival = aim == "beats-greedy" ? greedy() : aim == "beats-one-cut" ? one_cut() : 0;
        return best(0) > std::max({by_rows, by_columns, rival});
    }

private:
    struct Strip {
        int cells = 0;
        int value = 0;
    };

    std::vector<Strip> strips_from(int cell, int covered) const {
        std::vector<Strip> strips;
        for (const int down : {0, 1}) {
            Strip strip;
            for (int row = cell / columns_, column = cell % columns_; row < rows_ && column < columns_;
                 row += down, column += 1 - down) {
                const int bit = 1 << (row * columns_ + column);
                if ((covered & bit) != 0) break;
                strip = {strip.cells | bit, strip.value * 10 + digits_[row][column] - '0'};
                strips.push_back(strip);
            }
        }
        return strips;
    }

    int best(int covered) {
        if (known_[covered] >= 0) return known_[covered];
        const int first_free = __builtin_ctz(~covered);
        int most = 0;
        for (const Strip& strip : strips_from(first_free, covered))
            most = std::max(most, strip.value + best(covered | strip.cells));
        return known_[covered] = most;
    }

    int greedy() const {
        int sum = 0;
        for (int covered = 0; covered + 1 < 1 << (rows_ * columns_);) {
            Strip chosen{0, -1};
            for (int cell = 0; cell < rows_ * columns_; ++cell) {
                for (const Strip& strip : strips_from(cell, covered))
                    chosen = strip.value > chosen.value ? strip : chosen;
            }
            covered |= chosen.cells;
            sum += chosen.value;
        }
        return sum;
    }

    int one_way(int top, int left, int bottom, int right, bool is_vertical) const {
        int sum = 0;
        for (int row = top; row < bottom; ++row) {
            for (int column = left; column < right; ++column) {
                int value = digits_[row][column] - '0';
                for (int after = is_vertical ? bottom - row - 1 : right - column - 1; after > 0; --after)
                    value *= 10;
                sum += value;
            }
        }
        return sum;
    }

    int one_cut() const {
        const auto part = [&](int top, int left, int bottom, int right) {
            return std::max(one_way(top, left, bottom, right, false),
                            one_way(top, left, bottom, right, true));
        };
        int most = 0;
        for (int row = 1; row < rows_; ++row)
            most = std::max(most, part(0, 0, row, columns_) + part(row, 0, rows_, columns_));
        for (int column = 1; column < columns_; ++column)
            most = std::max(most, part(0, 0, rows_, column) + part(0, column, rows_, columns_));
        return most;
    }

    std::vector<std::string> digits_;
    int rows_;
    int columns_;
    std::vector<int> known_;
};

Count side(Generator& g, const char* name) {
    const int fixed = static_cast<int>(g.option(name, 0));
    return fixed > 0 ? g.count(fixed, fixed) : g.count(1, 4);
}

}  // namespace

int main(int argc, char** argv) {
    Generator g(argc, argv);
    const Count rows = side(g, "--rows");
    const Count columns = side(g, "--columns");
    const std::string aim = g.option("--aim", "any");
    const auto draw_sheet = [&] {
        const auto fullness = aim == "any" ? 10 : g.integer(2, 7);
        return g.repeat(rows, [&] {
            const auto row = g.repeat(columns, [&] {
                const auto digit = g.integer(1, 9);
                return static_cast<char>('0' + (g.chance(fullness, 10) ? digit : 0));
            });
            return std::string(row.begin(), row.end());
        });
    };
    auto digits =
        g.until(draw_sheet, [&](const std::vector<std::string>& drawn) { return Sheet(drawn).suits(aim); });
    if (g.flag("--zeros")) digits[0][0] = '0';
    g.line(rows, columns);
    for (const std::string& row : digits) g.line(row);
}
