#include "judge/engine/task_types/sql/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "judge/common/base/printable.hpp"
#include "judge/engine/evaluate/decide.hpp"

namespace judge::task_types {
namespace {

using nlohmann::json;
using Rows = std::span<const json>;

/// After so many rows with no partner, no more are looked for.
constexpr std::size_t max_unpaired = 100;

Rows rows_of(const json& table) { return table.at("rows").get_ref<const json::array_t&>(); }

std::string cell_text(const json& value) {
    if (value.is_string()) return value;
    if (value.is_object()) return "x'" + value.at("blob").get<std::string>() + "'";
    return value.is_null() ? "NULL" : value.dump();
}

std::string row_text(const json& row) {
    Strings cells;
    for (const json& value : row)
        cells.push_back(value.is_string() ? in_quotes(cell_text(value), 40) : cell_text(value).substr(0, 40));
    return "(" + join(cells, ", ") + ")";
}

bool rows_agree(const json& a, const json& b, double tolerance) {
    return std::ranges::equal(a, b, [&](const json& one, const json& other) {
        if (!one.is_number() || !other.is_number() || (one.is_number_integer() && other.is_number_integer()))
            return one == other;
        const double wanted = one.get<double>();
        return std::abs(wanted - other.get<double>()) <= tolerance * std::max(1.0, std::abs(wanted));
    });
}

struct RowDifference {
    std::vector<json> missing;
    std::vector<json> extra;
};

/// Takes out the pairs of rows that differ only in the last digits of their reals.
void pair_near_rows(RowDifference& left, double tolerance) {
    std::set<std::size_t> real_columns;
    for (const auto* rows : {&left.missing, &left.extra}) {
        for (const json& row : *rows) {
            for (std::size_t column = 0; column < row.size(); ++column) {
                if (row[column].is_number_float()) real_columns.insert(column);
            }
        }
    }
    // The cells that have to be equal, and then the first real.
    const auto sort_key = [&](json row) {
        std::optional<double> first;
        for (const std::size_t column : real_columns) {
            if (!row[column].is_number()) continue;
            first = first.value_or(row[column].get<double>());
            row[column] = 0;
        }
        return std::pair(row.dump(), first.value_or(0));
    };
    std::multimap<std::pair<std::string, double>, json> extra;
    for (const json& row : left.extra) extra.emplace(sort_key(row), row);
    std::size_t unpaired = 0;
    std::erase_if(left.missing, [&](const json& row) {
        const auto key = sort_key(row);
        const double margin = tolerance * std::max(1.0, std::abs(key.second));
        const auto end = extra.upper_bound({key.first, key.second + margin});
        for (auto near = extra.lower_bound({key.first, key.second - margin});
             near != end && unpaired < max_unpaired; ++near) {
            if (!rows_agree(row, near->second, tolerance)) continue;
            extra.erase(near);
            return true;
        }
        ++unpaired;
        return false;
    });
    left.extra.clear();
    for (auto& entry : extra) left.extra.push_back(std::move(entry.second));
}

RowDifference difference_of(Rows expected, Rows found, double tolerance) {
    std::vector<json> wanted(expected.begin(), expected.end());
    std::vector<json> given(found.begin(), found.end());
    std::sort(wanted.begin(), wanted.end());
    std::sort(given.begin(), given.end());
    const auto agree = [&](const json& a, const json& b) { return rows_agree(a, b, tolerance); };
    if (std::ranges::equal(wanted, given, agree)) return {};
    RowDifference left;
    std::set_difference(wanted.begin(), wanted.end(), given.begin(), given.end(),
                        std::back_inserter(left.missing));
    std::set_difference(given.begin(), given.end(), wanted.begin(), wanted.end(),
                        std::back_inserter(left.extra));
    pair_near_rows(left, tolerance);
    return left;
}

Strings column_names(const json& table) {
    Strings names;
    for (const json& name : table.at("columns")) names.push_back(lower_case(name.get<std::string>()));
    return names;
}

/// `detail` may quote the test.
Outcome wrong_rows(const UserMessage& cause, const std::string& detail = "") {
    Outcome outcome = evaluate::failure(Verdict::WA, cause);
    if (!detail.empty()) outcome.message += ": " + detail;
    return outcome;
}

std::optional<Outcome> compare_table(const json& expected, const json& found, bool checks_names,
                                     double tolerance) {
    const Strings wanted = column_names(expected);
    const Strings given = column_names(found);
    const std::string columns =
        "expected " + in_quotes(join(wanted, ", "), 200) + ", found " + in_quotes(join(given, ", "), 200);
    if (wanted.size() != given.size()) return wrong_rows(tr("the number of columns is wrong"), columns);
    if (checks_names && wanted != given) return wrong_rows(tr("the names of the columns are wrong"), columns);
    const RowDifference left = difference_of(rows_of(expected), rows_of(found), tolerance);
    if (left.missing.empty() && left.extra.empty()) return std::nullopt;
    if (wanted != given && std::ranges::is_permutation(wanted, given))
        return wrong_rows(tr("the columns are in the wrong order"), columns);
    if (left.extra.empty())
        return wrong_rows(tr("rows are missing"),
                          fmt::format("{}, such as {}", left.missing.size(), row_text(left.missing[0])));
    if (left.missing.empty())
        return wrong_rows(tr("there are too many rows"),
                          fmt::format("{} more, such as {}", left.extra.size(), row_text(left.extra[0])));
    return wrong_rows(tr("some rows are wrong"),
                      "expected " + row_text(left.missing[0]) + ", found " + row_text(left.extra[0]));
}

/// Rows that the reference's ORDER BY does not tell apart may come in any order.
std::optional<Outcome> compare_order(const json& expected, const json& found, const RowRules& rules) {
    const Rows wanted = rows_of(expected);
    std::vector<std::size_t> ends = expected.value("ends", std::vector<std::size_t>());
    for (std::size_t end = 1; rules.is_ordered == true && !expected.contains("ends") && end <= wanted.size();
         ++end)
        ends.push_back(end);
    std::size_t start = 0;
    for (const std::size_t end : rules.is_ordered == false ? std::vector<std::size_t>() : ends) {
        if (end < start || end > wanted.size()) break;
        const RowDifference left = difference_of(wanted.subspan(start, end - start),
                                                 rows_of(found).subspan(start, end - start), rules.tolerance);
        if (!left.missing.empty())
            return wrong_rows(tr("the rows are right, but in the wrong order"),
                              fmt::format("expected {} at row {}", row_text(left.missing[0]), start + 1));
        start = end;
    }
    return std::nullopt;
}

std::optional<Outcome> compare_tables(const json& expected, const json& found, const RowRules& rules) {
    const json& changed = found.at("tables");
    for (const auto& item : expected.at("tables").items()) {
        const std::string& name = item.key();
        const json& table = item.value();
        std::optional<Outcome> wrong;
        if (!changed.contains(name)) {
            wrong =
                wrong_rows(contains(expected.at("created").get<Strings>(), name) ? tr("it was not created")
                                                                                 : tr("it was not changed"));
        } else if (table.is_null() != changed[name].is_null()) {
            wrong = wrong_rows(table.is_null() ? tr("it was not dropped") : tr("it was dropped"));
        } else if (!table.is_null()) {
            wrong = compare_table(table, changed[name], true, rules.tolerance);
        }
        if (!wrong) continue;
        wrong->message = "the table " + in_quotes(name) + ": " + wrong->message;
        wrong->public_message = tr("a table is not as expected: {1}", wrong->public_message);
        return wrong;
    }
    // A table or view of the submission's own is only a step on its way.
    for (const auto& item : changed.items()) {
        if (!expected.at("tables").contains(item.key()) &&
            !contains(found.at("created").get<Strings>(), item.key()))
            return wrong_rows(tr("it changes a table that should stay as it is"), in_quotes(item.key()));
    }
    return std::nullopt;
}

std::string table_text(const json& table, std::size_t max) {
    std::vector<Strings> lines{table.at("columns").get<Strings>()};
    for (const json& row : rows_of(table).first(std::min(rows_of(table).size(), max / 4))) {
        Strings& cells = lines.emplace_back();
        for (const json& value : row) cells.push_back(cell_text(value));
    }
    std::vector<std::size_t> widths(lines[0].size());
    for (Strings& cells : lines) {
        cells.resize(widths.size());
        for (std::size_t column = 0; column < cells.size(); ++column) {
            cells[column] = printable_line(clip(cells[column], 120));
            widths[column] = std::max(widths[column], display_width(cells[column]));
        }
    }
    std::string text;
    for (Strings& cells : lines) {
        for (std::size_t column = 0; column + 1 < cells.size(); ++column)
            cells[column].append(widths[column] - display_width(cells[column]), ' ');
        if (text.size() <= max) text += join(cells, " | ") + "\n";
    }
    return text;
}

}  // namespace

std::optional<Outcome> compare_runs(const json& expected, const json& found, const RowRules& rules) {
    if (expected.contains("rows")) {
        if (!found.contains("rows")) return wrong_rows(tr("it has no query that gives rows"));
        if (auto wrong = compare_table(expected, found, rules.checks_column_names, rules.tolerance))
            return wrong;
        if (auto wrong = compare_order(expected, found, rules)) return wrong;
    }
    return compare_tables(expected, found, rules);
}

std::string as_tables(const json& run, std::size_t max) {
    Strings parts;
    if (run.contains("rows")) parts.push_back(table_text(run, max));
    for (const auto& item : run.at("tables").items())
        parts.push_back("[" + printable_line(item.key()) + "]\n" +
                        (item.value().is_null() ? "–\n" : table_text(item.value(), max)));
    return std::string(clip(join(parts, "\n"), max));
}

}  // namespace judge::task_types
