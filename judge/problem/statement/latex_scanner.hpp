#pragma once

#include <string>
#include <string_view>

namespace judge::statement {

/// Takes the pieces of LaTeX off the front of a text. What is never closed runs to the end, so nothing is
/// searched twice.
class LatexScanner {
public:
    explicit LatexScanner(std::string_view text) : rest_(text) {}

    std::string_view rest() const { return rest_; }
    bool at_end() const { return rest_.empty(); }

    std::string_view take(std::size_t count);
    /// Takes it if it comes next.
    bool skip(std::string_view wanted);
    void skip_spaces();
    /// Takes the ending too, and returns what came before it.
    std::string_view until(std::string_view ending);
    /// As `until`, passing over an ending that a backslash escapes.
    std::string_view until_unescaped(std::string_view ending);
    /// After a backslash: a run of letters, or one character.
    std::string_view command();
    /// What the next braces hold, or else one command or character.
    std::string_view argument();
    /// What the brackets that come next hold; empty if none do.
    std::string_view option();

private:
    std::string_view character();

    std::string_view rest_;
};

/// Whether an environment's text is taken as it is.
bool is_verbatim(std::string_view environment);

/// Also drops `comment` environments, and what `\iffalse` hides.
std::string without_comments(std::string_view text);

/// Drops comments, and replaces the commands that the text defines. Runaway ones are left as they are.
std::string expand_latex(std::string_view text);

}  // namespace judge::statement
