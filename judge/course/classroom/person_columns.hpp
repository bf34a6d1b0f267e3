#pragma once

#include "judge/common/base/errors.hpp"
#include "judge/course/classroom/person.hpp"
#include "judge/course/classroom/table.hpp"

namespace judge::classroom {

/// Reads the columns that say who each row of a roster, grade sheet or file of times is about.
class PersonColumns {
public:
    explicit PersonColumns(const Table::Row& header);

    bool has_id() const { return id_ || canvas_id_ || participant_ || !aliases_.empty(); }
    bool is_moodle() const { return participant_.has_value(); }

    /// How much the row looks like a header, for Table. 0 if it names neither an id nor a name.
    int rank() const { return rank_; }

    Person read(const Table::Row& row) const;

    /// Throws a UserError where the table may be misread: it has a second header, or its ids seem to be under
    /// a heading that is not known.
    void check(const Table& table) const;
    /// A warning for each unread heading that looks like that of a missing section or email column. It is not
    /// guessed at, as it may be a parent's or an instructor's.
    Diagnostics near_misses(const Table& table) const;

private:
    using Column = std::optional<std::size_t>;
    std::vector<std::size_t> known() const;

    Column id_;
    std::vector<std::size_t> aliases_;
    Column canvas_id_;
    Column participant_;
    Column name_;
    Column family_name_;
    Column given_name_;
    Column section_;
    Column group_;
    /// There is a column for the student number, under a heading that says so or under a plain "id".
    bool has_number_ = false;
    int rank_ = 0;
};

/// Canvas's row of maximums.
bool is_points_row(const Table::Row& row);

}  // namespace judge::classroom
