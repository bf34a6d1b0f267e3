#include <algorithm>
#include <map>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/icpc.hpp"

namespace judge::formats {
namespace {

using Verdicts = std::vector<Verdict>;

/// The format knows no MLE or OLE: authors file those under the others.
Verdicts verdicts_named(std::string_view names) {
    Verdicts verdicts;
    for (const std::string_view word : split_words(names)) {
        const std::string name = replace_all(lower_case(word), "-", "_");
        const auto is = [&](std::string_view spellings) { return contains(split_words(spellings), name); };
        if (is("ac accepted correct")) verdicts.push_back(Verdict::AC);
        if (is("wa wrong_answer no_output presentation_error"))
            verdicts.insert(verdicts.end(), {Verdict::WA, Verdict::OLE});
        if (is("tle timelimit time_limit_exceeded")) verdicts.push_back(Verdict::TLE);
        if (is("rte run_error run_time_error"))
            verdicts.insert(verdicts.end(), {Verdict::RE, Verdict::MLE, Verdict::OLE});
        if (is("mle memory_limit_exceeded")) verdicts.push_back(Verdict::MLE);
        if (is("ole output_limit output_limit_exceeded")) verdicts.push_back(Verdict::OLE);
        if (is("ce compiler_error compile_error")) verdicts.push_back(Verdict::CE);
    }
    return verdicts;
}

/// `*` and `{a,b}`, as a regular expression.
std::string pattern_of(std::string_view glob) {
    const bool has_braces =
        std::ranges::count(glob, '{') == std::ranges::count(glob, '}') && glob.find('{') < glob.find('}');
    std::string pattern;
    for (const char c : glob) {
        if (c == '*') {
            pattern += "[^/]*";
        } else if (has_braces && contains("{,}", std::string_view(&c, 1))) {
            pattern += c == '{' ? "(?:" : c == ',' ? "|" : ")";
        } else {
            pattern += is_word_character(c) || static_cast<signed char>(c) < 0 ? std::string{c}
                                                                               : std::string{'\\', c};
        }
    }
    return pattern;
}

class SubmissionsReader {
public:
    SubmissionsReader(Package& package, const IcpcConfig& config)
        : package_(package), config_(config), rules_(package.yaml("submissions/submissions.yaml")) {}

    void read() {
        for (const std::string& folder : package_.names_in("submissions")) {
            if (folder != "submissions.yaml" && !os::is_folder(package_.path("submissions/" + folder)))
                add("", folder);
            for (const std::string& name : package_.names_in("submissions/" + folder))
                add(folder, folder + "/" + name);
        }
        for (const auto& [reason, names] : left_out_)
            package_.note({package_.path("submissions")},
                          "left out, " + reason + ": " + printable_line(join(names, ", ")));
    }

private:
    /// The text of its sources; nothing if it has none that can be run.
    std::optional<std::string> source_of(const AuthorProgram& program, const std::string& name) {
        const bool is_folder = os::is_folder(program.path);
        std::optional<std::string> text;
        for (const std::string& file :
             is_folder ? os::user_files_below(program.path, 100'000) : Strings{""}) {
            const std::string path = package_.path(os::resolve(program.name, file));
            if (!program.language.empty() ||
                language_of_extension(*package_.problem.languages, os::extension_of(path)) != nullptr)
                text = text.value_or("") + os::open_user_file(path).read(1_MiB);
        }
        static const Regex python2(R"(\A#!.*python2)");
        if (text && python2.find(*text)) {
            left_out_["as Python 2 is not supported"].push_back(name);
            return std::nullopt;
        }
        if (package_.problem.is_output_only) return text.value_or("");
        const bool is_artifact =
            contains(split_words(".bin .exe .out .o .class .pyc .h .hpp .md .txt"), os::extension_of(name));
        if (!text && !is_artifact) left_out_["in a language that is not known here"].push_back(name);
        return text;
    }

    Expectation default_expectation(const std::string& folder) const {
        if (folder == "rejected") return {.required = verdicts_named("wa tle rte")};
        if (folder == "brute_force")
            return {.permitted = verdicts_named("ac tle rte"), .required = verdicts_named("tle rte")};
        Expectation usual{.permitted = verdicts_named("ac " + folder), .required = verdicts_named(folder)};
        if (usual.required.empty()) return {};
        // The legacy tools look only at the first failure.
        if (config_.is_legacy && usual.required[0] != Verdict::AC) usual.permitted.clear();
        return usual;
    }

    void read_rule(const Node& rule, Expectation& expectation) {
        for (const auto& [key, verdicts] :
             {std::pair("permitted", &expectation.permitted), {"required", &expectation.required}}) {
            if (rule.find(key) != nullptr)
                *verdicts = verdicts_named(join(package_.reader.texts(rule.find(key)), " "));
        }
        expectation.message = package_.reader.text(rule.find("message")).value_or(expectation.message);
        if (const auto ends = Reader::list(rule.find("score")); !ends.empty())
            expectation.score = {package_.reader.points(&ends.front(), true).value_or(0),
                                 package_.reader.points(&ends.back(), true).value_or(0)};
    }

    std::vector<const Node*> rules_for(const std::string& name) {
        std::vector<const Node*> matching;
        for (const Node& rule : rules_.items) {
            try {
                if (Regex("\\A(?:" + pattern_of(rule.key) + ")(?:/|\\z)").find(name))
                    matching.push_back(&rule);
            } catch (const std::invalid_argument&) {
                package_.reader.error(rule.key_location, in_quotes(rule.key) + " is not a pattern",
                                      "check its braces");
            }
        }
        return matching;
    }

    void apply_rule(const Node& rule, const std::string& folder, ListedSolution& solution) {
        read_rule(rule, rule.key == folder ? solution.expectations[0] : solution.expectations.emplace_back());
        for (const Node& item : rule.items) {
            if (item.key == "entrypoint")
                package_.note(item.key_location,
                              "'entrypoint' is not supported: the start is found from the sources");
            if (!item.is_map() || item.key == "authors") continue;
            read_rule(item, solution.expectations.emplace_back(Expectation{.tests = pattern_of(item.key)}));
        }
    }

    /// DOMjudge's notes in the source. Any one of the results will do.
    static void apply_annotations(const std::string& source, ListedSolution& solution) {
        static const Regex results(R"(@EXPECTED_RESULTS@:[ \t]*(.*))", true);
        static const Regex score(R"(@EXPECTED_SCORE@:[ \t]*([-\d.]+))", true);
        const auto listed = results.find(source);
        if (Verdicts more = verdicts_named(listed ? replace_all(listed->at(1), ",", " ") : "");
            !more.empty()) {
            Verdicts& required = solution.expectations[0].required;
            more.insert(more.begin(), required.begin(), required.end());
            solution.expected = std::move(more);
            solution.expectations[0] = {};
        }
        if (const auto match = score.find(source); match && parse_real(match->at(1)))
            solution.expectations.push_back(
                {.score = std::pair(*parse_real(match->at(1)), *parse_real(match->at(1)))});
    }

    /// The verdicts that its first failure may have, the required ones first.
    Verdicts first_failures(Expectation usual, const std::string& folder) const {
        if (config_.is_legacy && usual.permitted.empty() && !verdicts_named(folder).empty())
            usual.permitted = verdicts_named(folder == "run_time_error"        ? "wa tle"
                                             : folder == "time_limit_exceeded" ? "wa"
                                                                               : folder);
        Verdicts verdicts = usual.required;
        for (const Verdict verdict : usual.permitted.empty() ? verdicts_of_a_run() : usual.permitted) {
            if (!contains(verdicts, verdict) && (verdict != Verdict::AC || usual.required.empty()))
                verdicts.push_back(verdict);
        }
        return verdicts;
    }

    void add(const std::string& folder, const std::string& name) {
        ListedSolution solution{.program = package_.program("submissions/" + name),
                                .expectations = {default_expectation(folder)},
                                .is_partial = folder == "partially_accepted",
                                .is_optional = true};
        std::optional<bool> bounds_time;
        const std::vector<const Node*> rules = rules_for(name);
        for (const Node* rule : rules) {
            apply_rule(*rule, folder, solution);
            solution.program.language =
                package_.reader.text(rule->find("language")).value_or(solution.program.language);
            if (const Node* use = rule->find("use_for_time_limit"); use != nullptr && use->text != "true")
                bounds_time = use->text == "lower";
        }
        if (!solution.program.language.empty() &&
            find_language(*package_.problem.languages, solution.program.language) == nullptr)
            return left_out_["in a language that is not known here"].push_back(name);
        const auto source = source_of(solution.program, name);
        if (!source) return;
        solution.program.name = name;
        apply_annotations(*source, solution);
        const bool says_nothing = solution.expected.empty() && rules.empty() && !solution.is_partial &&
                                  solution.expectations.size() == 1 &&
                                  solution.expectations[0].required.empty();
        if (says_nothing) return left_out_["with no expected verdict"].push_back(name);
        if (solution.expected.empty()) solution.expected = first_failures(solution.expectations[0], folder);
        const auto forbids_timeouts = [](const Expectation& one) {
            return one.tests.empty() && !one.permitted.empty() && !contains(one.permitted, Verdict::TLE);
        };
        solution.bounds_time = bounds_time.value_or(
            config_.is_legacy ? folder == "accepted" && !contains(solution.expected, Verdict::TLE)
                              : std::ranges::any_of(solution.expectations, forbids_timeouts));
        package_.problem.solutions.push_back(std::move(solution));
    }

    Package& package_;
    const IcpcConfig& config_;
    const Node rules_;
    std::map<std::string, Strings> left_out_;
};

}  // namespace

void read_icpc_submissions(Package& package, const IcpcConfig& config) {
    SubmissionsReader(package, config).read();
}

}  // namespace judge::formats
