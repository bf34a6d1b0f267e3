#pragma once

#include <optional>
#include <tuple>
#include <variant>

#include "judge/common/base/text.hpp"

// What a test asks of a run besides its standard output: an exit code, error output and files.

namespace judge {

struct InlineText {
    std::string text;
};
struct TextFile {
    std::string path;
    /// Otherwise text becomes UTF-8 with LF line ends.
    bool is_verbatim = false;
};
struct FromReference {};

/// A file in the folder where a submission runs.
struct StatedFile {
    std::string name;
    std::variant<FromReference, InlineText, TextFile> contents;
};

struct ExitRule {
    enum class Kind { exactly, nonzero, any };

    Kind kind = Kind::exactly;
    int code = 0;

    bool allows(int found) const {
        return kind == Kind::any || (kind == Kind::nonzero ? found != 0 : found == code);
    }
    friend bool operator==(const ExitRule&, const ExitRule&) = default;
    static auto members(auto& self) { return std::tie(self.kind, self.code); }
};

/// For standard error.
struct ErrorsRule {
    enum class Kind { any, equals, contains, matches };

    Kind kind = Kind::any;
    std::string text;

    static auto members(auto& self) { return std::tie(self.kind, self.text); }
};

/// Which of the files that the reference creates or changes a submission has to write too.
enum class ReferenceFiles { none, those_in_arguments, all };

struct StatedEffects {
    /// Each is absent if the reference gives it.
    std::optional<ExitRule> exit = ExitRule();
    std::optional<ErrorsRule> errors = ErrorsRule();
    std::vector<StatedFile> files;
    ReferenceFiles more_files = ReferenceFiles::none;
    bool ignores_output = false;
};

}  // namespace judge
