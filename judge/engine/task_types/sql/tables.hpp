#pragma once

#include <nlohmann/json.hpp>

#include "judge/problem/model/result.hpp"

// What a run of SQL came to, in the JSON of toolchain/languages/run_sql.py.

namespace judge::task_types {

struct RowRules {
    double tolerance = 1e-6;
    bool checks_column_names = false;
    /// Absent to go by the reference's ORDER BY.
    std::optional<bool> is_ordered;
};

/// A wrong answer, or nothing if the query's rows and the tables are as expected. Throws
/// nlohmann::json::exception.
std::optional<Outcome> compare_runs(const nlohmann::json& expected, const nlohmann::json& found,
                                    const RowRules& rules);

/// As tables to read, of at most `max` bytes.
std::string as_tables(const nlohmann::json& run, std::size_t max);

}  // namespace judge::task_types
