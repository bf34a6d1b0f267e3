#pragma once

#include "judge/problem/formats/package.hpp"

// The ICPC (Kattis) problem package format, legacy and 2025-09, with DOMjudge's additions.

namespace judge::formats {

bool is_icpc_package(const std::string& folder);
/// Throws a UserError that lists every fault.
Problem read_icpc_package(const std::string& folder);

/// What problem.yaml says that the readers of the other parts need.
struct IcpcConfig {
    bool is_legacy = true;
    bool is_scoring = false;
    bool validator_scores = false;
    Strings validator_flags;
};

/// A folder's testdata.yaml or test_group.yaml, and those of the folders above it.
struct IcpcSettings {
    /// The folder's own comes last.
    std::vector<std::shared_ptr<const Node>> files;

    const Node* own(std::string_view key) const { return files.back()->find(key); }
    /// From the nearest file that has one of these space-separated keys.
    const Node* inherited(std::string_view keys) const;
};

/// `data/`: the tests, their groups and their points. The programs have been read.
void read_icpc_data(Package& package, const IcpcConfig& config);
/// `submissions/`, and what is expected of each.
void read_icpc_submissions(Package& package, const IcpcConfig& config);

/// The statements, the title that a LaTeX one gives, and `attachments/`.
void read_icpc_statements(Package& package);

/// What is shown and offered in place of the files of the test at `stem`, a path with no extension.
void read_icpc_display(Package& package, const IcpcConfig& config, const std::string& stem, TestSpec& test);

/// Arguments or flags: a list as it is, or the words of a text. Anything else is a fault.
Strings read_icpc_words(Package& package, const Node* node);

/// The arguments of one test: for the submission, the output validators and each input validator.
void read_icpc_arguments(Package& package, const IcpcConfig& config, const IcpcSettings& settings,
                         TestSpec& test);

// Each gives every group and test its scoring and points. `settings` has one for each group, then the root.

void score_as_legacy(Package& package, const IcpcConfig& config, const std::vector<IcpcSettings>& settings);
void score_as_2025(Package& package, const std::vector<IcpcSettings>& settings);

}  // namespace judge::formats
