#pragma once

#include "judge/problem/formats/icpc.hpp"

namespace judge::formats {

/// A folder's testdata.yaml or test_group.yaml, and those of the folders above it.
struct IcpcSettings {
    /// The folder's own comes last.
    std::vector<std::shared_ptr<const Node>> files;

    const Node* own(std::string_view key) const { return files.back()->find(key); }
    /// From the nearest file that has one of these space-separated keys.
    const Node* inherited(std::string_view keys) const;
};

// Each gives every group and test its scoring and points. `settings` has one entry for each group, and last
// the root's.

void score_as_legacy(Package& package, const IcpcConfig& head, const std::vector<IcpcSettings>& settings);
void score_as_2025(Package& package, const std::vector<IcpcSettings>& settings);

}  // namespace judge::formats
