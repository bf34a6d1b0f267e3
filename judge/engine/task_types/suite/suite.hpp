#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/engine/task_types/suite/frameworks.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::task_types {

/// Something that a suite imports or includes, and that a submission may have to supply.
struct Dependency {
    /// A dotted module, the path of a header, or a Java class or package.
    std::string name;
    /// Otherwise it may be a library or a helper of the teacher's. A submission without it then gets no
    /// grade.
    bool is_certain = false;
    /// A header beside the suite that only declares. It serves a submission that has none of its own.
    std::optional<toolchain::SourceFile> interface;
    /// A file of this name lies beside the suite, and has been kept out.
    bool has_copy = false;
    Location location;
};

/// One example of a doctest.
struct Example {
    /// The imports, assignments and definitions between the example before and this one.
    Strings set_up;
    std::string source;
    std::string want;
    /// The last line of the traceback that is wanted; empty for none.
    std::string exception;
    Strings flags;
};

/// One of the framework's tests.
struct SuiteTest {
    /// As the drivers report it.
    std::string id;
    std::string name;
    /// Among the suite's files; empty if unknown.
    std::string file;
    int line = 0;
    /// It stands for all the instances of a parameterized test, which could not be listed.
    bool is_family = false;
    bool is_skipped = false;
    /// What the suite itself says of it, for gradescope-utils or jgrade.
    std::optional<double> weight;
    std::optional<bool> is_visible;
    std::string hint;
    std::optional<Example> example;
};

using Listing = std::vector<SuiteTest>;

nlohmann::json to_json(const Listing& listing);
/// Throws nlohmann::json::exception.
SuiteTest suite_test_from(const nlohmann::json& json);

/// An entry of `marks`.
struct Mark {
    std::string pattern;
    std::optional<double> points;
    std::optional<bool> is_visible;
    std::string hint;
    Location location;
};

/// A teacher's suite. Names of files start from `folder`.
struct Suite {
    const Framework* framework = nullptr;
    std::string folder;
    harness::SourceFiles tests;
    harness::SourceFiles helpers;
    harness::SourceFiles data;
    /// The framework itself, where it is not installed.
    harness::SourceFiles framework_files;
    std::vector<Dependency> dependencies;
    std::vector<Mark> marks;
    bool runs_skipped = false;
    /// An export brings it along. Once the problem is prepared, it has one for each of the problem's tests.
    Listing listing;
    /// The listing comes from a run of a reference that passed.
    bool is_confirmed = false;

    /// The tests and the helpers.
    harness::SourceFiles sources() const;
    bool mentions(std::string_view pattern) const;
    Location location_of(const std::string& file, int line) const;
};

inline const Suite& suite_of(const Problem& problem) {
    return *std::any_cast<const std::shared_ptr<const Suite>&>(problem.type_settings);
}

/// The identifiers that the suite uses and does not define, sorted.
Strings names_used_by(const Suite& suite, const Language& language);

/// `bank` for `test_bank.py`, `bank_test.cpp` and `BankTest.java`. Empty if the name has no such word.
std::string subject_of(const std::string& path);
/// Whether the two names differ at most in case, dashes and underscores.
bool are_alike(std::string_view a, std::string_view b);

}  // namespace judge::task_types
