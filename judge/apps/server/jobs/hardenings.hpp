#pragma once

#include <mutex>

#include "judge/apps/server/jobs/run_job.hpp"
#include "judge/engine/authoring/harden.hpp"

namespace judge::server {

struct TaskHardening {
    std::string task;
    /// Why it was not searched; empty if it was.
    std::string obstacle;
    /// The logins of those whose attempt has a judge error.
    Strings unread;
    /// Its targets are named by login, and have no sources.
    authoring::Hardening found;
    /// Of the attempts that count, in the assignment's points and before any penalty.
    std::vector<authoring::ScoreChange> changes;
    /// The problem's YAML file, to tell where its new tests go.
    std::string file_name;
    Digest file_digest;
};

/// One search for tests that fail a class's accepted submissions.
struct AssignmentHardening {
    enum class State { waiting, running, done };

    /// Differs for each search, so that a teacher adopts what they saw.
    std::string id;
    AssignmentId assignment{};
    RevisionId revision{};
    State state = State::waiting;
    Progress progress;
    std::vector<TaskHardening> tasks;
};

/// The latest search of each assignment. It changes no grade and can be made again, so it is kept only in
/// memory. Any thread may use it.
class Hardenings {
public:
    /// Does nothing while one for this version is waiting or running.
    void request(AssignmentId assignment, RevisionId revision);
    std::optional<AssignmentHardening> find(AssignmentId assignment);
    std::optional<AssignmentHardening> next_waiting();
    /// Does nothing if a newer search has taken its place.
    void update(const AssignmentHardening& hardening);

private:
    std::mutex mutex_;
    std::map<AssignmentId, AssignmentHardening> all_;
};

}  // namespace judge::server
