#pragma once

#include <map>

#include "judge/common/base/errors.hpp"
#include "judge/course/classroom/person.hpp"

namespace judge::classroom {

/// Who on a roster somebody is.
struct Match {
    enum class Basis {
        id,
        name,
        lms_number,  // a number of unknown kind equals an LMS's, and there is no name to confirm it
    };

    /// Positions on the roster. Empty if nobody fits.
    std::vector<std::size_t> candidates;
    Basis basis = Basis::id;
    /// What speaks against a lone candidate.
    std::string objection;

    bool is_certain() const { return candidates.size() == 1 && objection.empty(); }
};

/// People, and the one rule for finding them: an id counts only within its own namespace, and a name only
/// where no id contradicts it.
class Roster {
public:
    explicit Roster(std::vector<Person> people);

    const std::vector<Person>& people() const { return people_; }

    Match match(const Person& sought) const;
    /// The same for a folder's or file's name, which may hold an id or a name among other words.
    Match match_label(const std::string& label) const;
    /// The candidates, unless there is an objection. More than one means doubt.
    std::vector<std::size_t> find(const Person& sought) const;
    std::vector<std::size_t> find_in(const std::string& label) const { return match_label(label).candidates; }

    std::vector<std::size_t> members_of(const std::string& group) const;
    /// Whether a school id that fits nobody would have been here, if its owner were.
    bool lists_ids_like(const std::string& id) const;

private:
    using Positions = std::vector<std::size_t>;
    Positions under(const Strings& keys) const;
    Positions with_school_id(const std::string& id) const;
    Positions with_name(const Person& sought) const;
    Match confirm(Positions by_id, const Person& sought) const;
    Match match_across_namespaces(const Person& sought) const;

    std::vector<Person> people_;
    std::multimap<std::string, std::size_t> index_;
};

/// One list's numbers are an LMS's only if most of them turn out to be. Otherwise it was chance, and those
/// matches are dropped.
void drop_chance_matches(std::vector<Match>& matches);

/// Reads a CSV file or workbook. A Canvas, Moodle or Blackboard grade sheet serves too. Throws a UserError
/// that lists every fault.
Roster read_roster(const std::string& path, Diagnostics& warnings);

}  // namespace judge::classroom
