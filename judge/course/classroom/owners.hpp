#pragma once

#include "judge/course/classroom/submission_set.hpp"

namespace judge::classroom {

/// Who somebody named in a download is.
struct Owner {
    /// Several for a team. With `error`, those who it might be.
    std::vector<std::size_t> students;
    /// Why their work goes to nobody.
    std::string error;
    SkippedFile::Cause cause = SkippedFile::Cause::other;
    /// What the teacher should know even so.
    std::string note;
    /// The work may also be that of a student who seems to have handed in nothing.
    bool may_be_anyones = false;
};

/// Finds the people of a download on the roster, or with no roster tells them apart.
class Owners {
public:
    /// `roster` may be null, and otherwise has to outlive this.
    Owners(const PathInfos& infos, const Roster* roster);

    /// With a roster, everybody on it, and with the LMS's numbers that the download has shown to be theirs.
    const std::vector<Person>& students() const { return students_; }
    /// `named` is one of the PathInfo's owners.
    Owner of(const PathInfo& info, const Person& named) const;

private:
    struct Account {
        const PathInfo* info;
        const Person* named;
        Owner owner;
    };
    void find_without_roster();
    void find_on_roster();
    Owner owner_for(const Account& account, const Match& match) const;

    const Roster* roster_;
    std::vector<Person> students_;
    std::map<std::string, Account> accounts_;
};

}  // namespace judge::classroom
