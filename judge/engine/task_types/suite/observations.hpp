#pragma once

#include <map>

#include "judge/engine/task_types/suite/events.hpp"
#include "judge/problem/model/language.hpp"
#include "judge/problem/model/result.hpp"

namespace judge::task_types {

/// What became of a test, or of a group's set-up.
struct Observation {
    std::string id;
    /// "pass", "fail", "error", "skip", "left_out", "unfair" or "stopped"; of a doctest, "printed" or
    /// "raised".
    std::string status = "pass";
    std::string words;
    std::string trace;
    std::string name;
    std::string file;
    int line = 0;
    std::optional<double> share;
    /// Its time and memory, and how it failed if it was stopped.
    Outcome outcome;
    std::string printed;
};

/// What the processes of one suite have shown so far.
class SuiteObservations {
public:
    /// `limits` are for each test.
    explicit SuiteObservations(const sandbox::Limits& limits, const Strings& passed_over = {});

    void observe(const SuiteProcess& process, const Language& language);

    const sandbox::Limits& limits() const { return limits_; }
    /// Whether another process would show nothing new.
    bool is_finished() const { return is_finished_; }
    /// The lines of the next request that name what has been dealt with.
    const std::string& done() const { return done_; }
    /// Null if it has not been seen yet.
    const Observation* find(const std::string& id) const;
    /// Of a group above the test; null if none has failed.
    const Observation* group_failure(const std::string& id) const;

    /// In the order of the run.
    std::vector<Observation> tests;
    std::vector<Observation> groups;
    /// The events `about`, `installed`, `syntax`, `invalid` and `note`, by their kind.
    std::map<std::string, Strings, std::less<>> notes;

private:
    void add(Observation test);
    void conclude(const SuiteProcess& process, const Language& language, std::optional<Observation> open,
                  const std::optional<std::string>& group, std::size_t ended);

    sandbox::Limits limits_;
    std::string done_;
    std::map<std::string, std::size_t> index_;
    bool is_finished_ = false;
};

}  // namespace judge::task_types
