#pragma once

#include "judge/common/base/text.hpp"

namespace judge::classroom {

/// All that is known of who somebody is, from a roster or from a download. Any part may be empty.
/// Ids come from three namespaces that share no meaning: the school's, Canvas's and Moodle's.
struct Person {
    /// What reports call them: the school's id if that is known, else an LMS's number, else the name.
    std::string id;
    std::string name;
    /// The school's other ids: a login, an e-mail address.
    Strings aliases;
    /// Moodle's number for them in one assignment.
    std::string participant;
    std::string section;
    std::string canvas_id;
    /// The team that hands in for them.
    std::string group;

    bool has_lms_id() const { return !id.empty() && (id == participant || id == canvas_id); }
    /// The student number, login and e-mail address, as far as they are known.
    Strings school_ids() const;
};

/// Runs of digits or letters, in lower case and without accents.
Strings name_words(std::string_view text);

/// Whether every word of one name is in the other. Canvas runs the words together, and some sites add more.
bool names_agree(std::string_view a, std::string_view b);

bool is_number(std::string_view text);
/// Excel drops them from whichever list it touched.
std::string_view without_leading_zeros(std::string_view id);

/// Whether two of the school's ids have the same form, so that one person would not have both: numbers of
/// about one length, addresses at one domain, or logins.
bool are_comparable(std::string_view a, std::string_view b);

/// The runs of 6 to 12 digits.
Strings long_numbers_in(std::string_view text);

}  // namespace judge::classroom
