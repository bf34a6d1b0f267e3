#pragma once

#include <nlohmann/json.hpp>

#include "judge/engine/evaluate/pass.hpp"

// What a driver sends to the judge. It shares standard output with the submission, which keeps the order of
// the two. A record is the byte 0x1E, "judge:", a JSON object and a line break:
//
//   {"invalid": why} or {"ready": true}   from an interpreter, first: whether the test itself could be read
//   {"loaded": true}                      the submission's top level is done, and what it printed does not
//   count
//   {"value": ...} or {}                  a test or call has ended, with a value as in value.hpp, or with
//   none
//   {"raises": [class, its bases...], "message": ..., "trace": ...}
//   {"left_out": error}                   it reached code that does not compile with this submission
//
// The submission could send these too. That gains it nothing: it would still have to know the answer.

namespace judge::harness {

/// How one test or call ended.
struct Reply {
    std::optional<nlohmann::json> value;
    /// The class of its exception, and then the bases. Empty if it raised none.
    Strings raises;
    std::string message;
    std::string trace;
    std::optional<std::string> left_out;
    std::string printed;

    /// "ValueError: no items".
    std::string exception() const { return message.empty() ? raises.at(0) : raises.at(0) + ": " + message; }
};

struct Replies {
    /// Why the test itself is at fault; empty if it is not.
    std::string invalid;
    std::vector<Reply> replies;
    /// After the last of them.
    std::string printed;
};

/// `output` is all that the program wrote. Never throws, whatever that is.
Replies read_replies(std::string_view output, const Language& language);

/// The failure of a test or call that did not return. `reply` is null if the program ended without one.
/// `used` are the names that the test uses.
Outcome failure_to_return(const Reply* reply, const evaluate::Pass& pass, const toolchain::Program& program,
                          const Strings& used);
/// The same for an error that a compiler or a test framework has put into words.
Outcome failure_for_error(Verdict verdict, const std::string& error, const Strings& used, const Strings& own);
/// The frames of a Java stack trace that lie in the submission.
std::string own_frames(std::string_view trace, const Strings& own_names);

}  // namespace judge::harness
