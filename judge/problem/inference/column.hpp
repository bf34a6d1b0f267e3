#pragma once

#include <set>

#include "judge/problem/inference/layout.hpp"
#include "judge/problem/model/expression.hpp"

namespace judge::inference {

/// A value that a later one may be bounded by.
struct Name {
    std::string text;
    /// Whether it counts something.
    bool is_size = false;
    /// Whether it is one of a line's own values, and not of a list.
    bool is_field = false;
    /// Whether its range is to have negative numbers, though its own values show none.
    bool is_signed = false;
    /// Its widest range, once that has been guessed.
    Wide low = 0;
    Wide high = 0;
};

/// How much the tests can be trusted to show.
enum class Evidence {
    /// They were written by hand, and bounds get room beyond them.
    few_tests,
    /// They probably reach the bounds, and what none of them does is probably not allowed.
    many_tests,
};

/// The words that stand at one place in the inputs. Each is added twice: first all of them, and then all
/// again.
class Column {
public:
    /// `earlier` are the numbers before it that are in scope.
    void add(std::string_view word, const Variables& earlier, bool is_second_pass);
    void add_length(std::int64_t length, const Variables& earlier, bool is_second_pass);
    /// Makes it text that may have spaces, whatever the words are.
    void mark_as_text() { is_text_ = true; }

    /// As an input description writes it. It also sets the range of `own`.
    std::string domain(const std::vector<Name>& earlier, Evidence evidence, Name& own) const;
    /// Conditions that a range cannot state, on the earlier values from `first_on_line`.
    Strings conditions(const std::vector<Name>& earlier, std::size_t first_on_line, Evidence evidence,
                       const Name& own) const;
    /// "2..9", or "3..5 long"; empty for a choice of words.
    std::string seen() const;

    bool is_integer() const { return is_integer_ && !is_text_ && !digits_of(); }
    /// How many different values its range has room for.
    long double variety() const;
    /// Whether every value is one of `first`, ..., `first` + variable - 1.
    bool is_node_of(std::size_t variable, int first) const;
    /// Whether no value is below that variable.
    bool is_at_least(std::size_t variable) const {
        return variable < by_value_.size() && by_value_[variable].least >= 0;
    }
    /// The variable that every word is as long as.
    std::optional<std::size_t> exact_length() const;
    /// A rule that the values seem to follow and that no description can state, as the end of a sentence.
    /// Empty if none shows.
    std::string unstated_rule() const;
    Wide largest() const { return values_.most; }
    /// Whether some value is below zero.
    bool is_signed() const { return is_integer() && values_.least < 0; }

private:
    /// As an input description writes them, in quotes.
    std::string characters(Evidence evidence) const;

    struct Extent {
        Wide least = Wide{1} << 100;
        Wide most = -(Wide{1} << 100);

        void add(Wide value);
    };
    /// Of the differences from an earlier variable.
    struct Relation : Extent {
        std::size_t equal = 0;
        std::size_t one_below = 0;
        /// How often the variable lay inside this column's range, so that a value could have passed it.
        std::size_t chances_above = 0;
        std::size_t chances_below = 0;
    };

    static void relate(std::vector<Relation>& relations, const Extent& own, std::int64_t value,
                       const Variables& earlier, bool is_second_pass);
    /// A row of digits is a word, if a variable gives its length.
    bool digits_of() const;
    bool has_odd_numbers() const;
    bool is_choice() const;
    std::string range(const Extent& seen, const std::vector<Relation>& relations,
                      const std::vector<Name>& earlier, Evidence evidence, Name& own) const;

    std::size_t count_ = 0;
    bool is_integer_ = true;
    bool is_real_ = true;
    bool is_text_ = false;
    int decimals_ = 0;
    /// Reals are rounded outward.
    Extent values_;
    Extent lengths_;
    std::vector<Relation> by_value_;
    std::vector<Relation> by_length_;
    std::set<char32_t> characters_;
    std::size_t character_count_ = 0;
    /// The first few that differ.
    std::set<std::string, std::less<>> words_;
    std::set<int> parities_;
    /// The first few patterns of letters, digits and other characters.
    std::set<std::u32string> patterns_;
    bool is_prime_ = true;
    std::size_t from_forty_ = 0;
    /// Every word is some number, if perhaps like `+5`, `.5` or `1e5`.
    bool is_numeric_ = true;
};

}  // namespace judge::inference
