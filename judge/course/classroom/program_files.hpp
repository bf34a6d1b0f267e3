#pragma once

#include "judge/course/classroom/candidates.hpp"

namespace judge::classroom {

/// Finds the program for one task among a student's files.
class ProgramFinder {
public:
    ProgramFinder(std::vector<Candidate>& all, const Assignment& assignment, std::size_t task);

    /// Those of `starts` that the program could start from. More than one means doubt.
    Candidates starts_among(Candidates starts);
    /// Where tests call the submission: the files that supply what they use, among `found` and beside them.
    /// If two supply the same, `rivals` are those. Empty if the problem's type cannot tell.
    Candidates suppliers_among(const Candidates& found, Candidates& rivals);
    /// `start` and the files that it reaches.
    Candidates program_of(Candidate* start);
    /// What else `judge run` would build with the program, if it were given the student's folder.
    Candidates others_beside(const Candidates& program);

    bool can_start(const Candidate& one);
    /// Whether it is the student's own unit test of another file.
    bool is_test(const Candidate& one) const;

private:
    bool is_library(const Candidate& one);
    Candidates called(std::string_view stem) const;

    std::vector<Candidate>& all_;
    const Problem& problem_;
    const std::optional<Signature> function_;
    std::size_t task_;
    std::multimap<std::string, Candidate*, std::less<>> by_stem_;
    std::map<const Candidate*, bool> can_start_;
};

}  // namespace judge::classroom
