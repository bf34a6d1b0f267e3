#pragma once

#include "judge/engine/task_types/suite/suite_program.hpp"
#include "judge/problem/model/result.hpp"

// A suite's driver reads a request on standard input, and then closes it: a line with a nonce, a line of
// settings, and a line for each test or group that an earlier process has dealt with, after `+`, or after `!`
// if it stopped that process. It writes events to descriptor 3. An event is the nonce and its fields, with
// 0x1F between them and 0x1E after. The sandbox holds the time between two events to a test's limits.
//
//   start ID [NAME FILE LINE]     a test starts. The same ID, after 0x1E, goes to standard output.
//   fault STATUS WORDS TRACE      of the test or group that is running; the first counts
//   score SHARE, end              a test that ends with no fault has passed
//   skipped ID [NAME FILE LINE]
//   enter GROUP                   GROUP is what the ids of a class's tests start with
//   leave                         it ends by choice, to be started again
//   broken GROUP STATUS WORDS TRACE [FILE LINE]
//   about JSON, installed MODULE, syntax FILE, invalid WORDS, note WORDS, passed ID, step, done
//
// An instance of a parameterized test has that test's id, a tab and a number.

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

/// Runs a suite in one process, and after a crash or a hang in another, from the next test on.
class SuiteRun {
public:
    /// `limits` are for each test. `count` is about how many there are, and bounds the time of them all.
    SuiteRun(SuiteProgram program, const sandbox::Limits& limits, std::size_t count,
             const Strings& passed_over = {});

    /// Runs one more process. False if there is no need. Throws HostError.
    bool advance();
    void finish();

    const SuiteProgram& program() const { return program_; }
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
    struct Process;
    Process run_process() const;
    void add(Observation test);
    void conclude(const Process& process, std::optional<Observation> open,
                  const std::optional<std::string>& group, std::size_t ended);

    SuiteProgram program_;
    sandbox::Limits limits_;
    std::size_t count_;
    std::string done_;
    std::map<std::string, std::size_t> index_;
    std::size_t processes_ = 0;
    bool is_finished_ = false;
};

}  // namespace judge::task_types
