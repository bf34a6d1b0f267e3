#pragma once

#include "judge/course/classroom/submission_set.hpp"
#include "judge/engine/toolchain/notebook.hpp"

namespace judge::classroom {

/// One of a student's files, while it is being worked out what each is for.
struct Candidate {
    const SubmittedFile* own;
    /// Its path within the student's work, as they named it.
    std::string name;
    /// Null unless it is source.
    const Language* language = nullptr;
    bool is_companion = false;
    std::string text;
    /// The stems of the files that it includes or imports, or in Java the names that it mentions.
    std::set<std::string, std::less<>> used_stems;
    /// Those that its name or the teacher says it is for.
    std::vector<std::size_t> tasks;
    /// Which task it is for depends on whether its name ends in a copy's number.
    bool is_name_ambiguous = false;
    /// How it is listed if it is not graded.
    SkippedFile skipped;
    bool is_graded = false;
    bool is_output = false;
    /// An attempt after it has a program for its task.
    bool is_superseded = false;

    bool is_refused() const { return own->file->kind == DownloadedFile::Kind::refused; }
    bool is_unopened() const { return own->file->is_unopened; }
    bool is_in_clutter() const { return own->file->is_in_clutter() && own->placed.empty(); }
    bool is_code() const { return language != nullptr || is_companion; }
    bool is_notebook() const { return toolchain::is_notebook_name(name); }
    const std::string& path() const { return own->file->path; }
    /// What other files would call it.
    Strings stems() const;
};

using Candidates = std::vector<Candidate*>;

/// Throws std::length_error if there is too much source to be one student's.
std::vector<Candidate> read_candidates(const StudentFiles& submission, const Download& download,
                                       const Assignment& assignment, const Languages& languages);

/// Whether one file could be built into a program of the other's language.
bool can_join(const Candidate& user, const Candidate& used);

/// Keeps those that pass the test, unless none does. The others get the reason, if there is one.
template <class Test>
void prefer(Candidates& candidates, const Test& test, const UserMessage& reason = {},
            bool is_unmatched = true) {
    Candidates kept;
    Candidates dropped;
    for (Candidate* one : candidates) (test(*one) ? kept : dropped).push_back(one);
    if (kept.empty()) return;
    for (Candidate* one : dropped) {
        if (reason.empty() || one->is_refused() || one->is_in_clutter()) continue;
        one->skipped.reason = reason;
        one->skipped.is_unmatched = is_unmatched;
        one->skipped.cause = SkippedFile::Cause::other;
    }
    candidates = std::move(kept);
}

void keep_latest_attempt(Candidates& candidates);

}  // namespace judge::classroom
