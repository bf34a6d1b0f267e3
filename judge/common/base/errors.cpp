#include "judge/common/base/errors.hpp"

#include <cerrno>
#include <system_error>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/text.hpp"

namespace judge {
namespace {

std::string as_lines(const Diagnostics& diagnostics) {
    Strings lines;
    for (const Diagnostic& diagnostic : diagnostics) lines.push_back(to_string(diagnostic));
    return join(lines, "\n");
}

}  // namespace

bool has_errors(const Diagnostics& diagnostics) {
    return contains(diagnostics, Severity::error, &Diagnostic::severity);
}

std::string to_string(const Diagnostic& diagnostic) {
    const Location& at = diagnostic.location;
    std::string text = at.file.empty() ? "judge" : printable_line(at.file);
    if (at.line > 0) text += ":" + std::to_string(at.line);
    if (at.line > 0 && at.column > 0) text += ":" + std::to_string(at.column);
    text += diagnostic.severity == Severity::error ? ": error: " : ": warning: ";
    text += replace_all(printable(diagnostic.message), "\n", "\n    ");
    if (!diagnostic.remedy.empty()) text += "\n  " + printable(diagnostic.remedy);
    return text;
}

UserError::UserError(Diagnostics diagnostics)
    : std::runtime_error(as_lines(diagnostics)), diagnostics_(std::move(diagnostics)) {}

UserError::UserError(Location location, std::string message, std::string remedy)
    : UserError(Diagnostics{{std::move(location), std::move(message), std::move(remedy)}}) {}

std::string describe_errno(int number) { return std::generic_category().message(number); }

void throw_system_error(const std::string& what) {
    const int number = errno;
    throw HostError(what + ": " + describe_errno(number));
}

}  // namespace judge
