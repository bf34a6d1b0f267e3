#pragma once

#include <pugixml.hpp>

#include "judge/common/base/errors.hpp"

namespace judge::task_types {

/// Some fields hold their text directly, and others in a <text>.
std::string field_of(const pugi::xml_node& node, const char* name);
/// Trimmed.
std::string word_of(const pugi::xml_node& node, const char* name);
bool is_set(const pugi::xml_node& node, const char* name);

/// A Moodle XML file.
class Quiz {
public:
    /// Throws a UserError if it cannot be read, or is a quiz but no valid XML.
    explicit Quiz(const std::string& path);

    struct Entry {
        pugi::xml_node node;
        std::string id;
    };

    /// Those that students answer.
    std::vector<Entry> questions;

    bool is_quiz() const { return !document_.child("quiz").empty(); }
    Location location_of(const pugi::xml_node& node) const { return location_at(node.offset_debug()); }

private:
    Location location_at(std::ptrdiff_t offset) const;

    std::string path_;
    std::string text_;
    pugi::xml_document document_;
    mutable std::size_t counted_ = 0;
    mutable int line_ = 1;
};

}  // namespace judge::task_types
