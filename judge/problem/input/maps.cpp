#include "judge/problem/input/maps.hpp"

#include <algorithm>

namespace judge::input {
namespace {

std::vector<std::int64_t> neighbours_of(std::int64_t cell, std::int64_t columns, std::int64_t cells) {
    std::vector<std::int64_t> found;
    if (cell % columns > 0) found.push_back(cell - 1);
    if (cell % columns + 1 < columns) found.push_back(cell + 1);
    if (cell >= columns) found.push_back(cell - columns);
    if (cell + columns < cells) found.push_back(cell + columns);
    return found;
}

/// Sets the steps from `start` to each cell of its region. Returns the cells and the adjacent pairs in it.
std::pair<std::int64_t, std::int64_t> flood(Numbers cells, std::int64_t columns, std::int64_t start,
                                            std::vector<std::int64_t>& steps) {
    std::vector<std::int64_t> queue{start};
    std::int64_t ends = 0;
    steps[start] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const std::int64_t other : neighbours_of(queue[next], columns, std::ssize(cells))) {
            if (cells[other] != cells[start]) continue;
            ++ends;
            if (steps[other] >= 0) continue;
            steps[other] = steps[queue[next]] + 1;
            queue.push_back(other);
        }
    }
    return {std::ssize(queue), ends / 2};
}

/// The cells of a square's rows, then of its columns, and then of its two diagonals.
std::int64_t cell_on_line(std::int64_t line, std::int64_t step, std::int64_t side) {
    if (line < 2 * side) return line < side ? line * side + step : step * side + line - side;
    return step * side + (line == 2 * side ? step : side - 1 - step);
}

std::vector<std::int64_t> draw_board(kit::Random& random, Bounds symbols, std::int64_t side) {
    std::vector<std::int64_t> cells(side * side);
    for (std::int64_t& cell : cells) cell = random.between(symbols.low, symbols.high);
    for (auto lines = random.between(0, 2); lines > 0; --lines) {
        const std::int64_t line = random.between(0, 2 * side + 1);
        const std::int64_t symbol = random.between(symbols.low, symbols.high);
        for (std::int64_t step = 0; step < side; ++step) cells[cell_on_line(line, step, side)] = symbol;
    }
    return cells;
}

void note_board(const Place& place, Numbers cells, std::int64_t side) {
    std::vector<std::pair<std::int64_t, std::int64_t>> full;
    for (std::int64_t line = 0; line < 2 * side + 2; ++line) {
        const std::int64_t symbol = cells[cell_on_line(line, 0, side)];
        bool is_full = true;
        for (std::int64_t step = 1; step < side; ++step)
            is_full &= cells[cell_on_line(line, step, side)] == symbol;
        if (is_full) full.emplace_back(symbol, line < 2 * side ? line / side : line - 2 * side + 2);
    }
    if (full.size() == 1) place.note(24, "one full line", {full[0].first, full[0].second});
    std::ranges::sort(full);
    if (full.size() == 2) place.note(24, "two full lines", {full[0].first, full[1].first});
}

}  // namespace

std::vector<std::int64_t> draw_map(kit::Random& random, Bounds symbols, std::int64_t rows,
                                   std::int64_t columns) {
    if (rows == columns && random.chance(2, 3)) return draw_board(random, symbols, rows);
    const std::int64_t ground = random.between(symbols.low, symbols.high);
    const bool is_carved = random.chance(1, 2);
    const std::int64_t walls_in_ten = is_carved ? 10 : random.between(1, 4);
    std::vector<std::int64_t> cells(rows * columns, ground);
    for (std::int64_t& cell : cells) {
        while (cell == ground && random.chance(walls_in_ten, 10))
            cell = random.between(symbols.low, symbols.high);
    }
    cells.front() = ground;
    // Depth first, and never beside what is open already.
    for (std::vector<std::int64_t> path(is_carved ? 1 : 0); !path.empty();) {
        std::vector<std::int64_t> onward = neighbours_of(path.back(), columns, std::ssize(cells));
        std::erase_if(onward, [&](std::int64_t cell) {
            const auto is_ground = [&](std::int64_t other) { return cells[other] == ground; };
            return is_ground(cell) ||
                   std::ranges::count_if(neighbours_of(cell, columns, std::ssize(cells)), is_ground) > 1;
        });
        if (onward.empty()) {
            path.pop_back();
        } else {
            cells[path.emplace_back(onward[random.index_below(onward.size())])] = ground;
        }
    }
    cells.back() = ground;
    for (auto gaps = is_carved ? random.between(0, (rows + columns) / 2) : 0; gaps > 0; --gaps)
        cells[random.index_below(cells.size())] = ground;
    return cells;
}

void note_map(const Place& place, Numbers cells, std::int64_t columns) {
    const std::int64_t count = std::ssize(cells);
    if (count == columns * columns && columns > 2) note_board(place, cells, columns);
    std::vector<std::int64_t> steps(cells.size(), -1);
    const auto [size, pairs] = flood(cells, columns, 0, steps);
    const std::int64_t detour = steps.back() < 0 ? -1 : steps.back() - (count / columns + columns - 2);
    if (cells.front() == cells.back() && count > 9)
        place.note(48, "way across",
                   {cells.front(), std::min<std::int64_t>(detour, 2), steps.back() >= 0 && pairs >= size,
                    steps.back() >= 0 && size < count ? std::min<std::int64_t>(count / 30, 3) : 0});
    std::int64_t regions = 1;
    for (std::int64_t cell = 0; cell < count; ++cell) {
        if (steps[cell] >= 0 || cells[cell] != cells[0]) continue;
        flood(cells, columns, cell, steps);
        ++regions;
    }
    place.note(8, "regions",
               {cells.front(), std::min<std::int64_t>(regions, 3), cells.front() == cells.back()});
}

}  // namespace judge::input
