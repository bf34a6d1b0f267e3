#pragma once

#include "judge/runner/sandbox/command.hpp"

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

/// What one process of a suite reported, and how it ended.
struct SuiteProcess {
    struct Event {
        Strings fields;
        /// Since the event before.
        sandbox::StepUsage usage;

        std::string at(std::size_t index) const { return index < fields.size() ? fields[index] : ""; }
        static auto members(auto& self) { return std::tie(self.fields, self.usage); }
    };

    std::vector<Event> events;
    sandbox::RunResult run;
    /// Since the last event.
    sandbox::StepUsage rest;

    static auto members(auto& self) { return std::tie(self.events, self.run, self.rest); }
};

/// `output` is what came on descriptor 3. Whatever the submission writes there without the nonce is no event.
SuiteProcess read_events(sandbox::RunResult run, std::string_view output, const std::string& nonce);

}  // namespace judge::task_types
