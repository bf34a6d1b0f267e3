#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/package.hpp"
#include "judge/problem/formats/tests_yaml.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::formats {
namespace {

using Xml = pugi::xml_node;

std::string attribute(Xml node, const char* name) { return node.attribute(name).value(); }

/// From a type like `cpp.g++17`, `java11` or `python.pypy3`. Empty if it is not one of ours.
std::string language_of_type(const std::string& type) {
    if (type.starts_with("python"))
        return contains(type, "pypy3") ? "pypy" : type.starts_with("python.3") ? "python" : "";
    const std::string family = type.substr(0, type.find_first_of(".0123456789"));
    if (family == "pas" || family == "js") return family == "js" ? "javascript" : "pascal";
    return contains(split_words("c cpp java kotlin rust go csharp"), family) ? family : "";
}

/// Fills in the `%d` or `%02d` of a path pattern.
std::string numbered(const std::string& pattern, int number) {
    static const Regex placeholder(R"(%0?(\d?)d)");
    const auto match = placeholder.find(pattern);
    if (!match) return pattern;
    return replace_all(pattern, match->front(),
                       fmt::format("{:0{}}", number, match->at(1).empty() ? 1 : match->at(1)[0] - '0'));
}

std::vector<Verdict> verdicts_of_tag(const std::string& tag) {
    using enum Verdict;
    if (tag == "accepted") return {AC};
    if (tag == "rejected") return {WA, TLE, MLE, OLE, RE};
    if (tag == "wrong-answer" || tag == "presentation-error") return {WA, OLE};
    if (tag == "time-limit-exceeded") return {TLE};
    if (tag == "memory-limit-exceeded") return {MLE};
    if (tag == "time-limit-exceeded-or-accepted") return {TLE, AC};
    if (tag == "time-limit-exceeded-or-memory-limit-exceeded") return {TLE, MLE};
    return {};
}

class PolygonReader {
public:
    explicit PolygonReader(const std::string& folder) : package_(folder), at_{package_.path("problem.xml")} {
        const std::string text = decode_text(os::read_user_file(at_.file, 64_MiB)).value_or("");
        const auto parsed =
            document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!parsed) {
            at_.line = 1 + static_cast<int>(std::ranges::count(text.substr(0, parsed.offset), '\n'));
            throw UserError(at_, std::string("this is not valid XML: ") + parsed.description(),
                            "download the package again");
        }
        root_ = document_.child("problem");
    }

    Problem read() {
        const Xml judging = root_.child("judging");
        Xml testset = judging.find_child_by_attribute("testset", "name", "tests");
        if (!testset) testset = judging.child("testset");
        for (const Xml other : judging.children("testset")) {
            if (other != testset)
                package_.note(at_, "only one test set is supported, so " +
                                       in_quotes(attribute(other, "name")) + " is not run");
        }
        if (judging.attribute("run-count").as_int(1) > 1)
            reader_.error(at_, "Polygon's run-twice problems are not supported",
                          "write it as a problem with 'passes'");
        read_names();
        read_limits(judging, testset);
        read_resources();
        read_output_validators(root_.child("assets"));
        read_solutions(root_.child("assets").child("solutions"));
        read_tests(testset);
        return package_.finish();
    }

private:
    void read_names() {
        const Xml names = root_.child("names");
        const Xml english = names.find_child_by_attribute("name", "language", "english");
        if (const std::string title = attribute(english ? english : names.child("name"), "value");
            !title.empty())
            problem_.title = title;
        for (const auto& [language, code] : {std::pair("english", "en"), {"korean", "ko"}})
            read_statement(language, code);
        // A statement in another language is better than none.
        if (problem_.statements.empty())
            read_statement(attribute(root_.child("statements").child("statement"), "language"), "en");
    }

    /// The PDF if there is one, as it is what the author saw.
    void read_statement(const std::string& language, const std::string& code) {
        for (const char* ending : {".pdf", ".tex", ""}) {
            for (const Xml statement : root_.child("statements").children("statement")) {
                const std::string path = attribute(statement, "path");
                if (attribute(statement, "language") != language || !path.ends_with(ending) ||
                    !os::is_plain_file(package_.path(path)))
                    continue;
                if (problem_.statements.empty()) examples_ = "statements/" + language + "/example.";
                return problem_.statements.push_back({code, package_.path(path)});
            }
        }
    }

    /// The author may have written a sample anew for the statement. An interactive problem's own input is
    /// what the program has to find out.
    void read_display(TestSpec& test, int number) {
        if (problem_.interactor) test.display = {"", "", true};
        // An example's number is sure to be its test's only while the samples come first.
        if (!test.is_visible || examples_.empty() || ++samples_ != number) return;
        const std::string example = fmt::format("{}{:02}", examples_, number);
        if (auto input = package_.shown_text(example)) test.display.input = std::move(input);
        if (auto answer = package_.shown_text(example + ".a")) test.display.answer = std::move(answer);
    }

    /// An older testlib.h, and a checker that counts its arguments, would fail on `--testset` and `--group`.
    bool takes_group(const AuthorProgram& checker) const {
        const auto text_of = [](const std::string& path) {
            return os::is_plain_file(path) ? os::read_user_file(path, 16_MiB) : "";
        };
        std::string text = text_of(checker.path);
        if (!contains(text, "registerTestlibCmd"))
            return contains(text, "--group") || contains(text, "--testset");
        std::string header = os::resolve(os::parent_of(checker.path), "testlib.h");
        for (const std::string& resource : resources_) {
            if (!os::exists(header) && os::name_of(resource) == "testlib.h") header = resource;
        }
        return contains(text += text_of(header), "checker.setGroup");
    }

    void read_limits(Xml judging, Xml testset) {
        const auto time = parse_integer(trim(testset.child_value("time-limit")));
        const auto memory = parse_integer(trim(testset.child_value("memory-limit")));
        if (!(time > 0 && time <= 3'600'000 && memory >= 1 << 20))
            return reader_.error(at_, "the test set has no valid time-limit and memory-limit",
                                 "give milliseconds and bytes");
        problem_.limits = {.time = 1ms * *time, .memory = Bytes{static_cast<std::uint64_t>(*memory)}};
        for (const auto& [key, name] :
             {std::pair("input-file", &problem_.input_file), {"output-file", &problem_.output_file}}) {
            const std::string stated = attribute(judging, key);
            if (!stated.empty() && stated != "stdin" && stated != "stdout" &&
                check_name(reader_, at_, stated))
                *name = stated;
        }
    }

    /// A resource that names solutions among its assets is a grader or a library for them.
    void read_resources() {
        for (const Xml file : root_.child("files").child("resources").children("file")) {
            const std::string name = attribute(file, "path");
            if (!package_.has(name)) continue;
            resources_.push_back(package_.path(name));
            if (!file.child("assets").find_child_by_attribute("asset", "name", "solution")) continue;
            const std::string types = attribute(file, "for-types");
            for (const std::string_view type : split(types, ';')) {
                const std::string language =
                    language_of_type(replace_all(replace_all(type, "python.*", "python.3"), "*", ""));
                if (!language.empty())
                    problem_.included_files.push_back({language, {resources_.back()}, at_});
            }
        }
        share_python_files(problem_);
    }

    enum class Need { required, optional };

    /// Nothing if it cannot be run, which is a fault for a required program and a note for another.
    std::optional<AuthorProgram> program_of(Xml owner, Need need) {
        const std::string name = attribute(owner.child("source"), "path");
        const std::string type = attribute(owner.child("source"), "type");
        AuthorProgram program = package_.program(name);
        program.language = language_of_type(type);
        program.resources = resources_;
        const bool is_missing = name.empty() || !package_.has(name);
        if (!is_missing && (!program.language.empty() || type.empty())) return program;

        const std::string reason =
            is_missing ? " is missing" : " is in " + in_quotes(type) + ", which is not supported";
        const std::string message = "the " + std::string(owner.name()) + " " + in_quotes(name, 200) + reason;
        if (need == Need::required) {
            reader_.error(at_, message, "the problem cannot be judged without it");
        } else {
            package_.note(at_, message + ", so it is left out");
        }
        return std::nullopt;
    }

    /// For a stock checker whose source, or testlib.h, the package lacks.
    std::optional<Comparison> fallback_for(Xml checker) const {
        static const std::map<std::string, std::string> comparisons{
            {"wcmp", "tokens"},
            {"ncmp", "tokens"},
            {"icmp", "tokens"},
            {"hcmp", "tokens"},
            {"fcmp", "lines"},
            {"yesno", "tokens,ignore-case"},
            {"nyesno", "tokens,ignore-case"},
            {"rcmp", "icpc float_absolute_tolerance 1.5e-6"},
            {"rcmp4", "float:1e-4"},
            {"rcmp6", "float:1e-6"},
            {"dcmp", "float:1e-6"},
            {"rcmp9", "float:1e-9"}};
        const std::string name = attribute(checker, "name");
        const std::string source = attribute(checker.child("source"), "path");
        const auto known = comparisons.find(name.starts_with("std::") ? os::stem_of(name.substr(5)) : "");
        const bool can_be_built = !source.empty() && package_.has(source) &&
                                  (package_.has("files/testlib.h") || package_.has("testlib.h"));
        return known == comparisons.end() || can_be_built ? std::nullopt : parse_comparison(known->second);
    }

    void read_output_validators(Xml assets) {
        const auto output_validator_of = [&](Xml node) -> std::optional<OutputValidator> {
            const auto program = node ? program_of(node, Need::required) : std::nullopt;
            if (!program) return std::nullopt;
            return OutputValidator{*program, Protocol::testlib, ScoreUnit::points, false, 30s};
        };
        problem_.interactor = output_validator_of(assets.child("interactor"));
        if (problem_.interactor) problem_.input_file = problem_.output_file = "";
        const Xml checker = assets.child("checker");
        const std::string source = attribute(checker.child("source"), "path");
        if (const auto comparison = problem_.interactor ? std::nullopt : fallback_for(checker)) {
            problem_.comparison = *comparison;
            package_.warn(at_,
                          "the stock checker cannot be built from this package, so output is compared by " +
                              to_string(*comparison));
        } else if (problem_.interactor && os::is_plain_file(package_.path(source)) &&
                   trim(os::read_user_file(package_.path(source), 16_MiB)).empty()) {
            package_.note(at_, "the checker is empty, so the interactor alone decides");
        } else if (const auto stated = output_validator_of(checker)) {
            problem_.checkers.push_back(*stated);
            checker_takes_group_ = takes_group(stated->program);
        }
        for (const Xml list : {assets.child("validators"), assets}) {
            for (const Xml validator : list.children("validator")) {
                if (const auto program = program_of(validator, Need::optional))
                    problem_.validators.push_back({*program});
            }
        }
    }

    void read_solutions(Xml solutions) {
        for (const Xml solution : solutions.children("solution")) {
            const std::string tag = attribute(solution, "tag");
            const auto program = tag == "do-not-run" ? std::nullopt : program_of(solution, Need::optional);
            if (!program) continue;
            if (tag == "main") {
                problem_.reference = program;
            } else if (verdicts_of_tag(tag).empty()) {
                package_.note(at_, "the tag " + in_quotes(tag) + " is not supported, so " + program->name +
                                       " is left out");
            } else {
                problem_.solutions.push_back(
                    {.program = *program, .expected = verdicts_of_tag(tag), .is_optional = true});
            }
        }
    }

    Generated generator_for(Xml test, int number) {
        static const Regex word(R"re((?|"([^"]*)"|'([^']*)'|(\S+)))re");
        const std::string command = attribute(test, "cmd");
        const std::string before_redirection = command.substr(0, command.rfind(" > "));
        const auto words = word.captures(before_redirection);
        for (const Xml executable : root_.child("files").child("executables").children("executable")) {
            if (words.empty() || os::stem_of(attribute(executable.child("source"), "path")) != words[0])
                continue;
            Generated generated{program_of(executable, Need::required).value_or(AuthorProgram()), false,
                                attribute(test, "from-file")};
            generated.generator.arguments.assign(words.begin() + 1, words.end());
            return generated;
        }
        reader_.error(
            at_,
            fmt::format("test {} has no file, and {}", number,
                        words.empty() ? "no command" : "there is no generator " + in_quotes(words[0])),
            "download the full package, which holds the tests");
        return {};
    }

    TestSpec read_test(Xml testset, Xml node, int number) {
        const std::string input = numbered(testset.child_value("input-path-pattern"), number);
        const std::string answer = numbered(testset.child_value("answer-path-pattern"), number);
        TestSpec test{.name = fmt::format("{:02}", number),
                      .points = parse_real(attribute(node, "points")),
                      .is_visible = node.attribute("sample").as_bool(),
                      .location = at_};
        if (os::is_plain_file(package_.path(input))) {
            test.input = TextFile{package_.path(input)};
        } else {
            test.input = generator_for(node, number);
        }
        if (os::is_plain_file(package_.path(answer))) test.answer = TextFile{package_.path(answer)};
        if (std::holds_alternative<FromReference>(test.answer) && !problem_.reference && !problem_.interactor)
            reader_.error(at_, "some tests have no answer, and there is no main solution to make it",
                          "download the full package, which holds the answers");
        // Never for an interactor: testlib's counts them among its file names, and gives up.
        Strings flags;
        for (const auto& [flag, name] :
             {std::pair("--testset", attribute(testset, "name")), {"--group", attribute(node, "group")}}) {
            if (!name.empty()) flags.insert(flags.end(), {flag, name});
        }
        test.input_validator_arguments.assign(problem_.validators.size(), flags);
        if (checker_takes_group_) test.settings.checker_arguments = flags;
        read_display(test, number);
        return test;
    }

    /// After the groups that it depends on. Nothing if it has no tests.
    std::optional<std::size_t> add_group(Xml groups, const std::string& name, Strings chain = {}) {
        if (const auto known = std::ranges::find(problem_.groups, name, &Group::name);
            known != problem_.groups.end())
            return known - problem_.groups.begin();
        if (contains(chain, name))
            throw UserError(at_, "the groups " + printable_line(join(chain, ", ")) + " depend on each other",
                            "fix their dependencies");
        if (!by_group_.contains(name) || !check_name(reader_, at_, name)) return std::nullopt;
        chain.push_back(name);
        const Xml node = groups.find_child_by_attribute("group", "name", name.c_str());
        std::vector<TestSpec>& tests = by_group_[name];
        Group group{.name = name,
                    .scoring = attribute(node, "points-policy") == "complete-group" ? Scoring::all_or_nothing
                                                                                    : Scoring::sum,
                    .is_samples = std::ranges::all_of(tests, &TestSpec::is_visible),
                    .location = at_};
        for (const Xml dependency : node.child("dependencies").children("dependency")) {
            if (const auto needed = add_group(groups, attribute(dependency, "group"), chain))
                group.needs.push_back(*needed);
        }
        const bool tests_have_points =
            std::ranges::any_of(tests, [](const TestSpec& test) { return test.points > 0.0; });
        const double stated = node.attribute("points").as_double();
        const bool follows_group =
            !tests_have_points || (stated > 0 && group.scoring == Scoring::all_or_nothing);
        if (follows_group) group.points = stated;
        for (TestSpec& test : tests) {
            test.group = problem_.groups.size();
            test.points = follows_group ? std::nullopt : std::optional(test.points.value_or(0));
            problem_.tests.push_back(std::move(test));
        }
        problem_.groups.push_back(std::move(group));
        return problem_.groups.size() - 1;
    }

    void read_tests(Xml testset) {
        Strings order;
        Xml node = testset.child("tests").child("test");
        const int count = std::min(testset.child("test-count").text().as_int(), 100'000);
        for (int number = 1; (node || number <= count) && reader_.diagnostics.size() < 20;
             ++number, node = node.next_sibling("test")) {
            TestSpec test = read_test(testset, node, number);
            std::string group = attribute(node, "group");
            if (group.empty()) group = test.is_visible ? "samples" : "tests";
            if (!contains(order, group))
                order.insert(group == "samples" ? order.begin() : order.end(), group);
            by_group_[group].push_back(std::move(test));
        }
        for (const std::string& name : order) add_group(testset.child("groups"), name);
        assign_points(problem_);
        if (max_score(problem_) > 0) return;

        for (TestSpec& test : problem_.tests) test.points.reset();
        for (Group& group : problem_.groups) {
            group.points.reset();
            group.stops_at_failure = problem_.root.stops_at_failure = true;
        }

        make_pass_or_fail(problem_);
    }

    Package package_;
    Problem& problem_ = package_.problem;
    Reader& reader_ = package_.reader;
    Location at_;
    pugi::xml_document document_;
    Xml root_;
    Strings resources_;
    bool checker_takes_group_ = false;
    /// The names of the statement's samples, up to their numbers. Empty if there is no statement.
    std::string examples_;
    int samples_ = 0;
    std::map<std::string, std::vector<TestSpec>> by_group_;
};

}  // namespace

Problem read_polygon_package(const std::string& folder) { return PolygonReader(folder).read(); }

}  // namespace judge::formats
