#include "judge/engine/task_types/suite/visible_part.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/task_types/suite/unity.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::task_types {
namespace {

using Section = harness::Declaration::Kind;

/// Words in strings count too: a fixture, a factory method or a data file is named by one.
void add_words(std::string_view source, const Language& language, std::set<std::string, std::less<>>& words) {
    static const Regex word(R"(([\w$\x{80}-\x{10FFFF}]+))");
    for (const SourceToken& token : tokenize(source, language)) {
        for (const std::string_view one : word.captures(token.text)) words.emplace(one);
    }
}

/// The suite's declarations, and which tests each holds.
class SuiteOutline {
public:
    struct Entry {
        const toolchain::SourceFile* file;
        harness::Declaration declaration;
        std::optional<std::size_t> parent;
        bool is_test = false;
        bool is_hidden = false;
        /// It is a test, or has one among its members.
        bool holds_tests = false;
        bool is_kept = false;

        std::string_view text() const { return declaration.text_in(file->bytes); }
    };

    SuiteOutline(const Suite& suite, const Language& language) : of_tests(suite.listing.size()) {
        for (const harness::SourceFiles* files : {&suite.tests, &suite.helpers}) {
            for (const toolchain::SourceFile& file : *files)
                add(suite, file, harness::outline_of(file.bytes, language));
        }
    }

    std::vector<Entry> entries;
    /// For each of the listing's tests.
    std::vector<std::optional<std::size_t>> of_tests;

private:
    void add(const Suite& suite, const toolchain::SourceFile& file, const harness::Outline& outline) {
        const std::size_t first = entries.size();
        for (const harness::Declaration& one : outline)
            entries.push_back({&file, one, one.parent ? std::optional(first + *one.parent) : std::nullopt});
        for (std::size_t index = 0; index < suite.listing.size(); ++index) {
            const SuiteTest& test = suite.listing[index];
            if (test.file != file.name) continue;
            // Tests that share a line cannot be told apart, so all on it go together.
            for (std::size_t at = 0; at < outline.size() && outline[at].first_line <= test.line; ++at) {
                if (outline[at].last_line < test.line || outline[at].has_members()) continue;
                Entry& entry = entries[*(of_tests[index] = first + at)];
                entry.is_test = true;
                entry.is_hidden |= test.is_visible != true;
                for (std::optional above = first + at; above; above = entries[*above].parent)
                    entries[*above].holds_tests = true;
            }
        }
    }
};

class Pruner {
public:
    Pruner(const Suite& suite, const Language& language) : language_(language), outline(suite, language) {
        for (std::size_t index = 0; index < outline.entries.size(); ++index) {
            if (outline.entries[index].is_test) keep(index);
        }
        for (bool has_grown = true; std::exchange(has_grown, false);) {
            for (std::size_t index = 0; index < outline.entries.size(); ++index)
                has_grown |= is_needed(outline.entries[index]) && keep(index);
        }
    }

    /// Without comments, which may speak of hidden tests.
    std::string text_of(const toolchain::SourceFile& file) const {
        std::vector<harness::Edit> edits;
        for (const SuiteOutline::Entry& entry : outline.entries) {
            if (entry.file != &file || entry.is_kept) continue;
            std::string stand_in = language_.is_interpreted ? "pass" : "";
            for (const std::string& name :
                 language_.is_interpreted && !entry.parent ? entry.declaration.names : Strings()) {
                if (imported_.contains(name)) stand_in += "; " + name + " = None";
            }
            // A label such as `protected:` may stand before a fixture's method, so only its body goes.
            const bool is_method =
                entry.parent && entry.declaration.body != 0 && is_fixture(outline.entries[*entry.parent]);
            edits.push_back({is_method ? entry.declaration.body : entry.declaration.begin,
                             entry.declaration.end, is_method ? ";" : stand_in});
        }
        const std::string source = harness::edited(file.bytes, edits);
        std::string text;
        const char* copied = source.data();
        for (const SourceToken& token : tokenize(source, language_)) {
            const std::string_view gap(copied, token.text.data());
            const std::string_view last_line = gap.substr(gap.rfind('\n') + 1);
            text.append(std::ranges::count(gap, '\n'), '\n')
                .append(trim(last_line).empty() ? last_line : " ") += token.text;
            copied = token.text.data() + token.text.size();
        }
        return text + "\n";
    }

    /// Of several data files with one stem, those whose paths are named most fully.
    bool is_named(const std::string& path, const harness::SourceFiles& all) const {
        return unnamed_words(os::stem_of(path)) == 0 &&
               std::ranges::none_of(all, [&](const toolchain::SourceFile& other) {
                   return os::stem_of(other.name) == os::stem_of(path) &&
                          unnamed_words(other.name) < unnamed_words(path);
               });
    }

private:
    std::ptrdiff_t unnamed_words(const std::string& path) const {
        std::set<std::string, std::less<>> own;
        add_words('"' + path + '"', language_, own);
        return std::ranges::count_if(own, [&](const std::string& word) { return !words_.contains(word); });
    }

    bool is_needed(const SuiteOutline::Entry& entry) const {
        static const Regex set_up(R"(\A(?:(?i:set_?up|tear_?down)\w*|__\w+__|pytest\w*|maxDiff|main)\z)");
        static const Regex automatic(
            R"(\A[^{]*?(?:autouse|@(?:[\w.]+\.)?(?:Before|After|\w*Rule|Parameters?\b|RegisterExtension)))");
        const harness::Declaration& one = entry.declaration;
        const SuiteOutline::Entry* parent = entry.parent ? &outline.entries[*entry.parent] : nullptr;
        const bool is_named =
            std::ranges::any_of(one.names, [&](const std::string& name) { return words_.contains(name); });
        const bool is_member_of_tests =
            !language_.is_interpreted && parent != nullptr && (parent->holds_tests || is_fixture(*parent));
        const bool is_called =
            !is_member_of_tests ? is_named : std::ranges::any_of(one.names, [&](const std::string& name) {
                return own_names_.contains(name);
            });
        if (one.kind == Section::scope || (one.kind == Section::directive && one.names.empty())) return true;
        if (one.kind == Section::import && !parent) return true;
        if (parent != nullptr && parent->declaration.kind == Section::type) {
            if (!parent->is_kept) return false;
            if (!is_member_of_tests || one.name() == parent->declaration.name()) return true;
            if (!parent->holds_tests &&
                (one.body == 0 || contains(entry.text().substr(0, one.body - one.begin), "~")))
                return true;
        }
        const bool instantiates =
            one.name().starts_with("INSTANTIATE_") || one.name().starts_with("TYPED_TEST_");
        if (instantiates) return is_for_visible_tests(entry);
        if (one.is_qualified) return false;
        return one.kind == Section::import || is_called || set_up.find(one.name()) ||
               automatic.find(entry.text());
    }

    static bool is_fixture(const SuiteOutline::Entry& entry) {
        static const Regex base(R"(\A[^{]*\btesting\s*::\s*Test)");
        return entry.declaration.kind == Section::type && base.find(entry.text());
    }

    /// Whether GoogleTest's values or types are for a fixture that has visible tests, and no hidden one.
    bool is_for_visible_tests(const SuiteOutline::Entry& entry) const {
        static const Regex fixture_named(R"(\A(?|INSTANTIATE_\w+\s*\(\s*\w*\s*,|\w+\s*\()\s*(\w+))");
        const auto own = fixture_named.find(entry.text());
        bool has_visible = false;
        for (const SuiteOutline::Entry& other : outline.entries) {
            const auto fixture = other.is_test && own ? fixture_named.find(other.text()) : std::nullopt;
            if (!fixture || fixture->at(1) != own->at(1)) continue;
            // Types give nothing away.
            if (other.is_hidden && entry.text().starts_with("INSTANTIATE_")) return false;
            has_visible |= !other.is_hidden;
        }
        return has_visible;
    }

    /// What Java or C++ code can mean a member of its own class by: not `Calc.add`, nor a word of a message.
    void add_own_names(std::string_view text) {
        static const Regex factory(R"re(\A"(?:[\w.$]+#)?([\w$]+)"\z)re");
        const std::vector<SourceToken> tokens = tokenize(text, language_);
        const auto is_own_class = [&](std::string_view name) {
            return name == "this" || name == "super" ||
                   std::ranges::any_of(outline.entries, [&](const SuiteOutline::Entry& one) {
                       return one.declaration.kind == Section::type && one.declaration.name() == name;
                   });
        };
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            const auto quoted =
                tokens[at].kind == SourceToken::Kind::string ? factory.find(tokens[at].text) : std::nullopt;
            if (at < 2 || tokens[at - 1].text != "." || is_own_class(tokens[at - 2].text))
                own_names_.emplace(quoted ? quoted->at(1) : tokens[at].text);
        }
    }

    /// False if it is kept already, or must not be.
    bool keep(std::size_t index) {
        SuiteOutline::Entry& entry = outline.entries[index];
        if (entry.is_kept || entry.is_hidden) return false;
        entry.is_kept = true;
        if (entry.parent) keep(*entry.parent);
        std::string_view text = entry.text();
        const bool has_member =
            index + 1 < outline.entries.size() && outline.entries[index + 1].parent == index;
        if (has_member)
            text = text.substr(0, outline.entries[index + 1].declaration.begin - entry.declaration.begin);
        std::set<std::string, std::less<>> words;
        add_words(text, language_, words);
        if (!language_.is_interpreted) add_own_names(text);
        // A function's own variable is no use of a global that has its name.
        static const Regex in_python(R"(^\h+(\w+)(?:: [^=\n]+)? =(?!=))");
        static const Regex typed(R"(^\h+(?!return\b|else\b)[\w:]+(?:<.*>|\[\])*[&*]? (\w+) =(?!=))");
        const std::string body(
            entry.declaration.kind == Section::function && !contains(text, "global ") ? text : "");
        for (const std::string_view local : (language_.is_interpreted ? in_python : typed).captures(body)) {
            if (!contains(body, "." + std::string(local))) words.erase(std::string(local));
        }
        // To import a name is not yet to use it.
        (entry.declaration.kind == Section::import ? imported_ : words_).merge(words);
        return true;
    }

    const Language& language_;
    std::set<std::string, std::less<>> words_;
    std::set<std::string, std::less<>> imported_;
    std::set<std::string, std::less<>> own_names_;

public:
    SuiteOutline outline;
};

std::string as_typed(const std::string& source) {
    return ">>> " + replace_all(trim_end(source), "\n", "\n... ") + "\n";
}

std::string source_of(const Example& example) {
    std::string text;
    for (const std::string& source : example.set_up) text += as_typed(source);
    return text + as_typed(example.source);
}

/// A visible example gets the set-up of the hidden ones before it, as far as it names that.
Suite visible_examples(const Suite& suite, const Language& language) {
    Suite part = suite;
    part.listing.clear();
    std::string text;
    Strings waiting;
    std::string docstring;
    for (SuiteTest test : suite.listing) {
        if (std::exchange(docstring, test.id.substr(0, test.id.rfind("::"))) != docstring) waiting.clear();
        Strings& set_up = test.example->set_up;
        if (test.is_visible != true) {
            waiting.insert(waiting.end(), set_up.begin(), set_up.end());
            continue;
        }
        std::set<std::string, std::less<>> words;
        add_words(source_of(*test.example), language, words);
        for (std::size_t index = waiting.size(); index-- > 0;) {
            const harness::Outline outline = harness::outline_of(waiting[index], language);
            const auto is_used = [&](const std::string& name) { return words.contains(name); };
            if (outline.empty() ||
                (outline[0].kind != Section::import && std::ranges::none_of(outline[0].names, is_used)))
                continue;
            add_words(waiting[index], language, words);
            set_up.insert(set_up.begin(), waiting[index]);
            waiting.erase(waiting.begin() + static_cast<std::ptrdiff_t>(index));
        }
        text += source_of(*test.example) + test.example->want + "\n";
        part.listing.push_back(std::move(test));
    }
    part.tests = {{"examples.txt", text}};
    return part;
}

}  // namespace

Suite visible_part(const Suite& suite, const Language& language) {
    if (suite.framework->name == "doctest") return visible_examples(suite, language);
    const Pruner pruner(suite, language);
    Suite part = suite;
    for (std::size_t index = 0; index < suite.tests.size(); ++index)
        part.tests[index].bytes = pruner.text_of(suite.tests[index]);
    if (suite.framework->name == "unity")
        part.tests[0].bytes = without_absent_tests(part.tests[0].bytes, language);
    for (std::size_t index = 0; index < suite.helpers.size(); ++index)
        part.helpers[index].bytes = pruner.text_of(suite.helpers[index]);
    std::erase_if(part.data,
                  [&](const toolchain::SourceFile& file) { return !pruner.is_named(file.name, suite.data); });
    part.listing.clear();
    for (std::size_t index = 0; index < suite.listing.size(); ++index) {
        const std::optional<std::size_t> entry = pruner.outline.of_tests[index];
        if (entry && pruner.outline.entries[*entry].is_kept) part.listing.push_back(suite.listing[index]);
    }
    return part;
}

Strings sources_of_tests(const Suite& suite, const Language& language) {
    const bool has_examples = suite.framework->name == "doctest";
    const SuiteOutline outline(suite, language);
    Strings sources;
    for (const SuiteTest& test : suite.listing) {
        const std::size_t index =
            has_examples ? SIZE_MAX : outline.of_tests[sources.size()].value_or(SIZE_MAX);
        std::string& text = sources.emplace_back(test.example ? source_of(*test.example) : "");
        if (index == SIZE_MAX || (test.is_visible == true && outline.entries[index].is_hidden)) continue;
        const SuiteOutline::Entry& entry = outline.entries[index];
        const std::string_view before =
            std::string_view(entry.file->bytes).substr(0, entry.declaration.begin);
        text = replace_all(entry.text(),
                           "\n" + std::string(before.substr(before.find_last_not_of(" \t") + 1)), "\n") +
               "\n";
    }
    return sources;
}

}  // namespace judge::task_types
