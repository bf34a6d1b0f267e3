#include "judge/course/similarity/fingerprints.hpp"

#include <algorithm>
#include <unordered_set>

#include "judge/problem/model/source_tokens.hpp"

namespace judge::similarity {
namespace {

using Kind = SourceToken::Kind;

/// Short runs survive heavy editing, and long ones tell a copy from the same idea.
constexpr std::size_t short_run = 3;
constexpr std::size_t long_run = 9;
/// Beyond this a file is mostly data, and comparing it would only cost time.
constexpr std::size_t max_tokens = 50'000;

/// Words that a student cannot rename. Library names that also make good variable names are left out.
bool is_fixed_word(std::string_view word) {
    static const auto list = split_words(
        "and as assert auto bool boolean break case catch char class const continue def default del do "
        "double elif else enum except extends false False final finally float for function if in instanceof "
        "int is lambda let long new None not null nullptr or pass private protected public raise return "
        "short signed sizeof static struct switch template this throw throws true True try typedef unsigned "
        "var void while with yield String System Math Integer Scanner BufferedReader StringBuilder "
        "ArrayList Arrays println print printf scanf cin cout endl vector push_back nextInt nextDouble "
        "nextLine readLine parseInt range enumerate append console malloc memset");
    static const std::unordered_set<std::string_view> words(list.begin(), list.end());
    return words.contains(word);
}

struct Unit {
    std::string_view text;
    bool is_name = false;
};

/// The tokens that say something, cut where one function ends and the next begins.
std::vector<std::vector<Unit>> chunks_of(std::string_view source, const Language& language) {
    static const auto preambles = split_words("# import package using from");
    const bool goes_by_indent = language.line_comment == "#";
    std::vector<std::vector<Unit>> chunks(1);
    std::size_t skipped_to = 0;
    int depth = 0;
    bool was_indented = false;
    std::vector<SourceToken> tokens = tokenize(source, language);
    tokens.resize(std::min(tokens.size(), max_tokens));
    for (const SourceToken& token : tokens) {
        const std::size_t at = token.text.data() - source.data();
        if (at < skipped_to) continue;
        const bool is_flush_left = at == 0 || source[at - 1] == '\n';
        if (contains(preambles, token.text) && (token.text != "from" || (goes_by_indent && is_flush_left))) {
            skipped_to = source.find_first_of(";\n", at);
            continue;
        }
        if (goes_by_indent && (token.text == "def" || (is_flush_left && was_indented))) chunks.emplace_back();
        if (is_flush_left || (at > 1 && source.substr(at - 2, 2) == "\n ") || token.text == "def")
            was_indented = !is_flush_left || token.text == "def";
        depth = std::max(0, depth + (token.text == "{" ? 1 : token.text == "}" ? -1 : 0));
        // Around a function, a Java class is one level more. Braces and semicolons are a matter of layout.
        const int outside = language.has_java_layout ? 1 : 0;
        const bool is_layout = token.text == "{" || token.text == "}" || token.text == ";";
        if (!is_layout)
            chunks.back().push_back({token.text, token.kind == Kind::word && !is_fixed_word(token.text)});
        if (is_layout && !goes_by_indent && depth <= outside &&
            (token.text != ";" || !language.is_interpreted))
            chunks.emplace_back();
    }
    return chunks;
}

/// A name counts only by where it first stood, so `a = a + b` matches `x = x + y` but not `x = y + z`.
Hash hash_of(const Unit* run, std::size_t length) {
    std::uint64_t hash = length;
    for (std::size_t i = 0; i < length; ++i) {
        std::uint64_t part = 0;
        while (run[i].is_name && run[part].text != run[i].text) ++part;
        for (std::size_t at = 0; !run[i].is_name && at < run[i].text.size(); ++at)
            part = part * 257 + static_cast<unsigned char>(run[i].text[at]);
        hash = (hash ^ part ^ hash >> 29) * 0x9E3779B97F4A7C15;
    }
    return static_cast<Hash>(hash >> 32);
}

}  // namespace

std::vector<Gram> grams_of(std::string_view source, const Language& language) {
    std::vector<Gram> grams;
    for (const std::vector<Unit>& chunk : chunks_of(source, language)) {
        for (const std::size_t length : {short_run, long_run}) {
            for (std::size_t first = 0; first + length <= chunk.size(); ++first) {
                const std::string_view last = chunk[first + length - 1].text;
                grams.push_back({hash_of(&chunk[first], length),
                                 static_cast<std::size_t>(chunk[first].text.data() - source.data()),
                                 last.data() - source.data() + last.size(), length == long_run});
            }
        }
    }
    return grams;
}

void add_to_fingerprint(Fingerprint& fingerprint, std::string_view source, const Language& language) {
    for (const Gram& gram : grams_of(source, language)) fingerprint.push_back(gram.hash);
    std::ranges::sort(fingerprint);
    fingerprint.erase(std::unique(fingerprint.begin(), fingerprint.end()), fingerprint.end());
    fingerprint.shrink_to_fit();
}

}  // namespace judge::similarity
