#pragma once

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/language.hpp"

namespace judge::formats {

/// Overwrites a member only where the map has its key.
class Overlay {
public:
    Overlay(Reader& reader, const Node& map) : reader_(reader), map_(map) {}

    void set(std::string_view key, std::string& member);
    void set(std::string_view key, bool& member);
    void set(std::string_view key, Duration& member);
    void set(std::string_view key, Bytes& member);
    void set(std::string_view key, int& member);
    /// A list, or words in one text.
    void set(std::string_view key, Strings& member);
    void set(std::string_view key, ToolSearch& tool);
    void set(CommandTemplates& commands);
    void set_pattern(std::string_view key, std::string& member);
    /// The names of files of engine/toolchain/languages.
    void set_bundled(std::string_view key, Strings& names);

private:
    Reader& reader_;
    const Node& map_;
};

/// The teacher's own file of this name, or the one that the variable names. Empty if there is none.
std::string teachers_file(const char* variable, const std::string& name);

}  // namespace judge::formats
