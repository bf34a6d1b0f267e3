#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/base/failure.hpp"
#include "judge/classroom/table.hpp"

namespace judge::classroom {

/// All that is known of who somebody is, from a roster or from a download. Any part may be empty.
struct Person {
    std::string id;
    std::string name;
    /// Other ids: a login, an e-mail address, Canvas's own number.
    Strings aliases;
    /// Moodle's number for them in one assignment, which means nothing anywhere else.
    std::string participant;
    std::string section;
};

/// Reads the columns that say who each row of a roster or grade sheet is about.
class PersonColumns {
public:
    explicit PersonColumns(const Table::Row& header);

    bool has_id() const { return id_ || participant_ || !aliases_.empty(); }
    bool is_usable() const { return has_id() || name_ || family_name_; }
    Person read(const Table::Row& row) const;

private:
    using Column = std::optional<std::size_t>;
    Column id_;
    std::vector<std::size_t> aliases_;
    Column participant_;
    Column name_;
    Column family_name_;
    Column given_name_;
    Column section_;
};

/// People, and ways to find them.
class Roster {
public:
    explicit Roster(std::vector<Person> people);

    const std::vector<Person>& people() const { return people_; }

    /// Everybody who fits: by participant number, else by any id, else by name. More than one means doubt.
    std::vector<std::size_t> find(const Person& sought) const;
    /// The same for a folder's or file's name, which may hold an id or a name among other words.
    std::vector<std::size_t> find_in(const std::string& label) const;

private:
    std::vector<std::size_t> under(const Strings& keys) const;

    std::vector<Person> people_;
    std::multimap<std::string, std::size_t> index_;
};

/// Throws a Mistake that lists every fault. A Canvas or Moodle grade sheet serves as a roster too.
Roster read_roster(const std::string& path, Diagnostics& warnings);

}  // namespace judge::classroom
