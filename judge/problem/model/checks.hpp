#pragma once

#include <map>

#include "judge/problem/model/language.hpp"
#include "judge/problem/model/programs.hpp"

// A check reads a submission, and gives a share of its points, with findings at lines.

namespace judge {

/// How a check is made in one language, as data. docs/reference/checks.md gives the meaning of each key.
struct CheckTool {
    /// With no names, it is the language's own.
    ToolSearch tool;
    Strings run;
    /// What `{flags}` stands for.
    Strings flags;
    Strings environment;
    /// Bundled files to put in `../support`.
    Strings files;
    /// What `{config}` holds.
    std::string config;
    // Patterns.
    std::string config_names;
    std::string findings;
    std::string failure;
    std::string suppressions;

    friend bool operator==(const CheckTool&, const CheckTool&) = default;
    static auto members(auto& self) {
        return std::tie(self.tool, self.run, self.flags, self.environment, self.files, self.config,
                        self.findings, self.failure, self.suppressions);
    }
};

/// What `check: structure` asks of the syntax tree.
struct StructureRules {
    /// The rules hold for this function and all that it calls. Empty for the whole submission.
    std::string function;
    Strings uses;
    Strings avoids;
    Strings calls;
    Strings avoids_calls;
    /// The only ones that are allowed. Absent for any.
    std::optional<Strings> imports;
};

/// What `uses` and `avoids` can name.
inline constexpr std::string_view structure_features =
    "recursion loops for while comprehensions globals goto break continue if switch lambdas classes try";

struct CheckSpec {
    /// "leaks", "warnings", "style", "structure" or a teacher's own.
    std::string kind;
    /// Of its test in the result.
    std::string name;
    double points = 0;
    std::string hint;
    Location location;
    /// So many findings cost nothing, and each further one this many points. Absent for all of them.
    std::size_t allowed = 0;
    std::optional<double> per_finding;
    /// The names of those that it is for. Other languages get its points. Empty for all.
    Strings languages;
    /// By the language's name. Empty if there is a `program`.
    std::map<std::string, CheckTool, std::less<>> tools;
    std::optional<AuthorProgram> program;
    StructureRules structure;

    bool is_for(const Language& language) const {
        return languages.empty() || contains(languages, language.name);
    }
};

/// The group that a result lists checks in.
inline constexpr std::string_view checks_group = "checks";

}  // namespace judge
