#pragma once

#include <map>
#include <set>

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/formats/task_type_reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// A path, or a map that gives it under `path_key` and has no keys but `keys`.
std::optional<AuthorProgram> read_program(Reader& reader, const Node* node, std::string_view path_key,
                                          std::string_view keys);

/// Adds the tests of one group to a problem whose other keys have been read.
class TestsReader {
public:
    /// Appends `group` to the problem.
    TestsReader(Reader& reader, const TaskTypeReader& type, Problem& problem, Group group,
                bool may_lack_answers);

    /// `samples:` or `tests:`: a folder, or a list of tests and folders.
    void add_written(const Node* node);
    void add_drawn(std::int64_t count, const Location& at);
    void add_generated(const Node* node);

private:
    void add_inline(const Node& node, TestSpec test);
    void add_folder(const Node* path, const TestSpec& pattern);
    std::optional<std::variant<InlineText, TextFile>> read_text(const Node& test, const std::string& key);

    /// "prefix01", or the next number that is free.
    std::string numbered(const std::string& prefix);
    void add(TestSpec test);

    Reader& reader_;
    const TaskTypeReader& type_;
    Problem& problem_;
    bool may_lack_answers_;
    std::set<std::string> names_;
    std::map<std::string, int> last_numbers_;
};

/// Whether a group or test can have this name, which becomes a file's.
bool check_name(Reader& reader, const Location& at, const std::string& name);

/// Reads `samples`, `tests`, `random`, `generate` and the tree of `groups` into a problem whose other keys
/// have been read. `hardened` are folders of further inputs by group; the first is the problem's own.
void read_groups(Reader& reader, const Node& root, const Strings& hardened, const TaskTypeReader& type,
                 Problem& problem);

}  // namespace judge::formats
