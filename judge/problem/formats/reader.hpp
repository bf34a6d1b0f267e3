#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "judge/common/base/text.hpp"
#include "judge/common/base/units.hpp"
#include "judge/problem/formats/yaml.hpp"

namespace judge::formats {

/// Turns the nodes of one file into typed values, and collects every fault instead of stopping at the first.
/// Each method takes what `Node::find` gives: an absent node is no fault, and gives no value.
class Reader {
public:
    /// Relative paths start from the folder of `file`.
    explicit Reader(const std::string& file);

    Diagnostics diagnostics;

    void error(const Location& at, std::string message, std::string remedy);
    /// "'key' should be WANTED, but is ...".
    void expected(const Node& node, std::string_view wanted, std::string remedy);
    /// Returns the warnings. If any fault is an error, throws a UserError with all, in the order of the file.
    Diagnostics finish();

    /// Checks `format:`, and stops at once on a version that this judge does not know.
    void check_format(const Node& root, int newest);
    /// Whether the node is a map. Reports each key that is not among the space-separated `keys`.
    bool is_section(const Node* node, std::string_view keys);
    /// Reports a missing key, unless the map has a misspelling of it, which has been reported already.
    const Node* require(const Node& map, std::string_view key, std::string_view example);

    /// A single value counts as a list of one.
    static std::span<const Node> list(const Node* node);
    std::optional<std::string> text(const Node* node);
    Strings texts(const Node* node);
    std::optional<std::int64_t> integer(const Node* node, std::int64_t low, std::int64_t high);
    std::optional<double> points(const Node* node, bool may_be_negative = false);
    std::optional<bool> flag(const Node* node);
    std::optional<Duration> duration(const Node* node, Duration min);
    std::optional<Bytes> bytes(const Node* node, Bytes min);
    /// The position of the value among the space-separated `words`.
    std::optional<std::size_t> choice(const Node* node, std::string_view words);
    /// A regular expression, checked.
    std::optional<std::string> pattern(const Node* node);
    /// A file or folder that exists.
    std::optional<std::string> path(const Node* node);

    const std::string& folder() const { return folder_; }

private:
    std::string folder_;
};

}  // namespace judge::formats
