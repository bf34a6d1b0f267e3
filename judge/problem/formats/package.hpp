#pragma once

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// A standard package while it is being read: what the readers of its parts share.
class Package {
public:
    /// Starts a problem that gives every language the same limits, as contests do.
    explicit Package(const std::string& folder);

    enum class Constants { kept, replaced };

    Problem problem;
    Reader reader;

    /// Throws a UserError if the name, or a link on its way, leads out of the package.
    std::string path(const std::string& name) const;
    bool has(const std::string& name) const;
    /// In byte order, without those that start with a dot or a dash.
    Strings names_in(const std::string& folder) const;
    /// An empty node if there is no such file.
    Node yaml(const std::string& name, Constants constants = Constants::kept);
    /// The start of a text file, as much as any page shows. Absent if there is no such file.
    std::optional<std::string> shown_text(const std::string& name) const;
    AuthorProgram program(const std::string& name) const;

    void warn(const Location& at, std::string message, std::string remedy = "");
    /// A warning that only `verify` shows.
    void note(const Location& at, std::string message, std::string remedy = "");
    /// Warns of each key that is not among the space-separated `keys`.
    void warn_of_unknown_keys(const Node& map, std::string_view keys);

    /// Throws a UserError that lists every fault.
    Problem finish();

private:
    std::string folder_;
};

/// For a problem with no scores: 100 points if every test passes, and otherwise none.
void make_pass_or_fail(Problem& problem);

/// Reads the Polygon package whose problem.xml is in this folder. Throws a UserError that lists every fault.
Problem read_polygon_package(const std::string& folder);

}  // namespace judge::formats
