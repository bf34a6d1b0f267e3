#include "judge/problem/formats/test_folder.hpp"

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/unicode.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/languages_yaml.hpp"
#include "judge/problem/model/points.hpp"

namespace judge::formats {
namespace {

constexpr std::size_t max_files = 100'000;

/// Where a test has both, `.ans` is the answer and `.out` is some program's output.
enum class Role { none, input, output, answer };

Role role_of_word(std::string_view word) {
    static const auto inputs = split_words("in inp input inputs stdin 입력");
    static const auto outputs = split_words("out output outputs stdout 출력");
    static const auto answers = split_words("ans answer answers expected sol 정답");
    const std::string lowered = lower_case(word);
    if (contains(inputs, lowered)) return Role::input;
    if (contains(outputs, lowered)) return Role::output;
    return contains(answers, lowered) ? Role::answer : Role::none;
}

struct ParsedPath {
    Role role = Role::none;
    std::string subfolder;
    std::string name;
};

/// Takes the word that says input or answer out of a file's name.
Role take_role(std::string& name) {
    static const Regex text_ending(R"(\.(txt|dat|text)$)", true);
    static const Regex last_word(R"(^(.*?)[-_. ]*((?<![a-z])[a-z]+|입력|출력|정답)$)", true);
    static const Regex numbered_word(R"(^(.*?)((?<![a-z])[a-z]+|입력|출력|정답)[-_. ]*([0-9].*)$)", true);
    static const Regex first_word(R"(^()([a-z]+|입력|출력|정답)[-_. ]+(.*)$)", true);
    if (const auto ending = text_ending.find(name)) name.resize(name.size() - ending->front().size());
    if (name.ends_with(".a")) name += "ns";
    for (const Regex* pattern : {&last_word, &numbered_word, &first_word}) {
        const auto match = pattern->find(name);
        const Role role = match ? role_of_word(match->at(2)) : Role::none;
        // `input.cpp` and `out1.png` are not tests.
        const std::string_view after = match && match->size() > 3 ? match->at(3) : "";
        const std::string extension = os::extension_of(name);
        if (role == Role::none || (!after.empty() && extension.size() > 1 && is_letter(extension[1])))
            continue;
        name = std::string(match->at(1)).append(after);
        return role;
    }
    return Role::none;
}

ParsedPath parse_path(const std::string& relative_path) {
    const std::string readable = to_nfc(decode_text(relative_path).value_or(relative_path));
    auto steps = split(readable, '/');
    ParsedPath parsed{.name = std::string(steps.back())};
    steps.pop_back();
    parsed.role = take_role(parsed.name);
    Strings folders;
    for (const std::string_view step : steps) {
        const Role role = role_of_word(step);
        if (role == Role::none) folders.emplace_back(step);
        if (parsed.role == Role::none) parsed.role = role;
    }
    if (parsed.name.empty() && !folders.empty()) {  // a folder for each test
        parsed.name = folders.back();
        folders.pop_back();
    }
    if (parsed.name.empty()) parsed.name = "1";
    parsed.subfolder = join(folders, "-");
    return parsed;
}

using Candidates = std::map<Role, Strings>;

/// The one file with this role, or nothing.
std::string only(Candidates& candidates, Role role, Diagnostics& faults) {
    const Strings& paths = candidates[role];
    if (paths.size() > 1) {
        faults.push_back({{paths[0]},
                          "this file and " + paths[1] + " are both the " +
                              (role == Role::input ? "input" : "answer") + " of one test",
                          "remove or rename one"});
    }
    return paths.empty() ? "" : paths[0];
}

}  // namespace

std::vector<TestFiles> find_tests(const std::string& folder, bool answers_are_optional, Diagnostics& faults) {
    std::map<std::pair<std::string, std::string>, Candidates> by_name;
    for (const std::string& relative_path : os::user_files_below(folder, max_files)) {
        const ParsedPath parsed = parse_path(relative_path);
        by_name[{parsed.subfolder, parsed.name}][parsed.role].push_back(
            folder + (folder.ends_with('/') ? "" : "/") + relative_path);
    }
    const auto warn = [&](const std::string& path, const std::string& message, const std::string& remedy) {
        faults.push_back({{path}, message, remedy, Severity::warning});
    };
    std::vector<TestFiles> tests;
    for (auto& [key, candidates] : by_name) {
        const std::string answer =
            only(candidates, candidates.contains(Role::answer) ? Role::answer : Role::output, faults);
        // Beside an answer, a file with no word of its own is the input.
        const Role input_role = candidates.contains(Role::input) || answer.empty() ? Role::input : Role::none;
        const std::string input = only(candidates, input_role, faults);
        if (!input.empty() && (!answer.empty() || answers_are_optional)) {
            tests.push_back({key.first, key.second, input, answer});
        } else if (!input.empty()) {
            warn(input, "this input has no answer, and is left out",
                 "add " + key.second + ".out, or remove it");
        } else if (!answer.empty() && os::name_of(answer) != "a.out") {
            warn(answer, "this answer has no input, and is left out",
                 "add " + key.second + ".in, which may be empty");
        }
    }
    std::ranges::sort(tests, [](const TestFiles& a, const TestFiles& b) {
        return a.subfolder != b.subfolder ? natural_less(a.subfolder, b.subfolder)
                                          : natural_less(a.name, b.name);
    });
    return tests;
}

Problem read_plain_folder(const std::string& folder) {
    Problem problem{.id = os::name_of(os::real_path(folder)), .path = folder};
    problem.title = problem.id;
    problem.languages = host_languages();
    std::vector<TestFiles> tests = find_tests(folder, false, problem.warnings);
    if (tests.empty()) {
        problem.warnings.push_back(
            {{folder},
             "this folder holds no tests",
             "add pairs of files such as 1.in and 1.out, or name a problem's YAML file"});
    }
    if (has_errors(problem.warnings)) throw UserError(problem.warnings);

    const auto is_sample = [](const TestFiles& test) {
        return contains(split_words("sample samples"), lower_case(test.subfolder));
    };
    std::stable_partition(tests.begin(), tests.end(), is_sample);
    for (const TestFiles& test : tests) {
        const std::string group = test.subfolder.empty() ? "tests" : test.subfolder;
        if (problem.groups.empty() || problem.groups.back().name != group) {
            problem.groups.push_back({.name = group, .is_samples = is_sample(test), .location = {folder}});
        }
        problem.tests.push_back({.name = test.name,
                                 .group = problem.groups.size() - 1,
                                 .input = TextFile{test.input},
                                 .answer = TextFile{test.answer},
                                 .is_visible = is_sample(test),
                                 .location = {test.input}});
    }
    assign_points(problem);
    return problem;
}

}  // namespace judge::formats
