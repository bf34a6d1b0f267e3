#pragma once

#include <optional>
#include <set>

#include "judge/problem/model/language.hpp"

namespace judge::harness {

/// The languages that tests can be written in. A language that is `like` one of them counts as it.
enum class Syntax { python, java, cpp, c, javascript, other };
Syntax syntax_of(const Language& language);
constexpr bool has_headers(Syntax syntax) { return syntax == Syntax::c || syntax == Syntax::cpp; }

/// A top-level part of a source, or a member of a class or namespace.
struct Declaration {
    enum class Kind { import, directive, scope, type, function, other };

    Kind kind = Kind::other;
    /// Offsets into the source, with any annotations or decorators.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Of the brace that opens a function's body; 0 if there is none.
    std::size_t body = 0;
    int first_line = 0;
    int last_line = 0;
    /// What it defines. A function, class or namespace has one name.
    Strings names;
    /// An earlier declaration.
    std::optional<std::size_t> parent;
    /// The lines that start the `#if` and `#else` branches that it stands in.
    Strings conditions;
    /// It defines a member outside its class.
    bool is_qualified = false;

    std::string_view text_in(std::string_view source) const { return source.substr(begin, end - begin); }
    std::string name() const { return names.empty() ? "" : names[0]; }
    bool has_members() const { return kind == Kind::scope || kind == Kind::type; }
};

using Outline = std::vector<Declaration>;

/// Of Python, Java, C or C++, in the order of the source. It goes by tokens alone, and so never fails.
Outline outline_of(std::string_view source, const Language& language);
/// The innermost declaration at this place. The column only decides between several on one line.
std::optional<std::size_t> declaration_at(const Outline& outline, std::string_view source, int line,
                                          int column = 0);

struct Edit {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// On one line.
    std::string text;
};

/// Every line keeps its number. An edit inside another is dropped.
std::string edited(std::string_view source, std::vector<Edit> edits);

}  // namespace judge::harness
