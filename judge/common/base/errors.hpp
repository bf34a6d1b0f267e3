#pragma once

#include <stdexcept>
#include <string>
#include <vector>

// Three kinds of failure are kept apart. A submission's is a verdict. An author's or caller's is a UserError.
// The host's, or our own, is any other exception: it becomes a judge error and costs a student nothing.

namespace judge {

/// Lines and columns count from 1; 0 means unknown.
struct Location {
    std::string file;
    int line = 0;
    int column = 0;
};

enum class Severity { error, warning };

struct Diagnostic {
    Location location;
    std::string message;
    std::string remedy;
    Severity severity = Severity::error;
};

using Diagnostics = std::vector<Diagnostic>;

bool has_errors(const Diagnostics& diagnostics);

/// "file:3:5: error: message", then the remedy on a line of its own. Safe to print.
std::string to_string(const Diagnostic& diagnostic);

class UserError : public std::runtime_error {
public:
    explicit UserError(Diagnostics diagnostics);
    UserError(Location location, std::string message, std::string remedy);

    const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    Diagnostics diagnostics_;
};

class HostError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws a HostError: `what`, then the words for `errno`.
[[noreturn]] void throw_system_error(const std::string& what);

std::string describe_errno(int number);

}  // namespace judge
