#pragma once

#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/input_syntax.hpp"

namespace judge::formats {

/// Reads the ranges and value descriptions of one input syntax, keeping track of the names in scope.
/// After a fault it gives a harmless placeholder, so that reading can go on.
class DomainReader {
public:
    /// `where` is a group's map from names to narrower ranges. It may be null.
    DomainReader(Reader& reader, const Node* where) : reader_(reader), where_(where) {}

    Expression expression(const Node* node);
    Expression count(const Node* node);
    /// `1..n`, or one expression.
    Range range(const Node* node);
    /// As `range`, of whole numbers that cannot be negative.
    Range lengths(const Node* node);
    /// With `allows_keyword`, a bare word that is no name stands for itself.
    Domain domain(const Node* node, bool allows_keyword = false);
    Domain string_domain(const Node* length, const Node* allowed, Domain::Kind kind);
    /// Each character is a literal.
    Domain character_domain(const Node* allowed);

    /// Applies the group's `where` for this name, if it has one.
    void narrow(const std::string& name, Domain& domain);
    /// Reports the names in `where` that the input does not have.
    void check_where();

    /// Brings a name into scope, and returns its slot. An empty name only takes a slot.
    std::size_t declare(const std::string& name, const Location& at, const Domain& domain, bool is_length);
    std::size_t slot_count() const { return lows_.size(); }
    std::vector<NamedSlot>& names() { return names_; }
    /// Whether the range stays within 32 bits when every name is at one end of its own.
    bool fits_32_bits(const Range& range) const;

private:
    Expression parse(const Node& node, std::string_view text);
    std::u32string characters(const Node* node);
    Domain literal_domain(const Node& node, Strings literals);
    Domain described_domain(const Node& node);

    Reader& reader_;
    const Node* where_;
    std::vector<NamedSlot> names_;
    Strings narrowable_;
    Slots lows_;
    Slots highs_;
};

/// A list's `sorted`.
Order read_order(Reader& reader, const Node* node);

}  // namespace judge::formats
