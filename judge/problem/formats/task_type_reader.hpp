#pragma once

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// A problem that a file in another format stands for.
struct ImpliedProblem {
    /// What follows a `#` after the file's name, to choose this one among several.
    std::string selector;
    std::string id;
    /// The keys of its problem file, with paths that start from the file's folder.
    std::vector<std::pair<std::string, std::string>> keys;
};

/// The half of a task type that reads a problem file. The defaults are those of a standard problem.
class TaskTypeReader {
public:
    virtual ~TaskTypeReader() = default;

    /// Its own keys at the top of the file, separated by spaces.
    virtual std::string_view keys() const { return ""; }
    /// The key that asks for this type; null if the file has none. By default it is any of its own.
    virtual const Node* find_own_key(const Node& root) const;
    /// Is called if the file has one, once the keys that all types share have been read.
    virtual void read(Reader& /*reader*/, const Node& /*root*/, Problem& /*problem*/) const {}
    /// Whether the problem is of this type, whatever format it came from.
    virtual bool applies_to(const Problem& problem) const = 0;
    /// The problems that a file or folder with no YAML holds, if it is in a format of this type's. Throws a
    /// UserError if it is, and cannot be read.
    virtual std::vector<ImpliedProblem> problems_in(const std::string& /*path*/) const { return {}; }

    /// The input's description, narrowed by a group's `where`.
    virtual std::shared_ptr<const InputSyntax> narrow_input(Reader& reader, const Node& root,
                                                            const Node& where) const;
    /// Its own keys of a written test, and what they say.
    virtual std::string_view test_keys() const { return ""; }
    virtual void read_test(Reader& /*reader*/, const Node& /*node*/, const Problem& /*problem*/,
                           TestSpec& /*test*/) const {}
    /// Whether a written test may be a transcript, and state an exit code, error output and files to write.
    virtual bool runs_whole_program() const { return false; }
    /// In a folder of tests, each file with this extension is an input by itself. Empty for none.
    virtual std::string_view input_extension() const { return ""; }
    /// Whether a written test may leave out its `output` though there is no reference.
    virtual bool has_own_answers() const { return false; }
    /// Is called last, once the tests have been read.
    virtual void finish_reading(Reader& /*reader*/, const Node& /*root*/, Problem& /*problem*/) const {}
    /// The comparison to use when the author or caller states this one, or none.
    virtual Comparison comparison(const Problem& /*problem*/, const std::optional<Comparison>& stated) const {
        return stated.value_or(Comparison());
    }
};

/// The first that applies to a problem is its type, and the last applies to any.
using TaskTypeReaders = std::vector<const TaskTypeReader*>;

/// Reports each of the space-separated `keys` that `root` has, as "`subject` has no 'key'".
void refuse_keys(Reader& reader, const Node& root, std::string_view keys, const std::string& subject);

}  // namespace judge::formats
