#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/common/base/errors.hpp"

namespace judge::formats {

/// A YAML value. Scalars stay text: what `010` or `no` means is for the key to decide.
struct Node {
    enum class Kind { nothing, text, list, map };

    Kind kind = Kind::nothing;
    std::string text;
    /// The elements of a list, or the values of a map.
    std::vector<Node> items;
    /// The key that this value has in its map. An element of a list has the list's.
    std::string key;
    Location location;
    Location key_location;
    /// Text with no quotes that runs into something like `#1`, where YAML starts a comment.
    bool may_be_cut_short = false;
    /// Text in quotes or in a block, which cannot stand for a number.
    bool is_quoted = false;
    bool is_key_quoted = false;

    bool is_text() const { return kind == Kind::text; }
    bool is_list() const { return kind == Kind::list; }
    bool is_map() const { return kind == Kind::map; }
    /// Null if this is not a map, or lacks the key.
    const Node* find(std::string_view wanted) const;
    /// The same for any two files that differ only in layout and comments.
    std::string canonical() const;
};

/// Parses strictly what yaml-cpp lets pass: repeated keys go to `faults`; bad syntax, an unclosed quote, a
/// second document, a cycle of aliases or an absurd size throw a UserError. `<<` merges.
/// `bytes` may be in any encoding that `decode_text` knows.
Node parse_yaml(std::string_view bytes, const std::string& file, Diagnostics& faults);

Node read_yaml(const std::string& path, Diagnostics& faults);

}  // namespace judge::formats
