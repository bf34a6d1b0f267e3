#include "judge/problem/formats/tests_yaml.hpp"

#include <fmt/core.h>

#include "judge/common/base/digest.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/effects_yaml.hpp"
#include "judge/problem/formats/test_folder.hpp"

namespace judge::formats {
namespace {

constexpr std::int64_t max_generated = 10'000;

/// A test's seed comes from its name, so the name must not depend on what other tests there are.
std::string name_for(const AuthorProgram& generator) {
    std::string words;
    for (const char c : os::stem_of(generator.path) + " " + join(generator.arguments, " ") + " ") {
        if (is_word_character(c) || static_cast<signed char>(c) < 0) {
            words += c;
        } else if (!words.empty() && words.back() != '-') {
            words += '-';
        }
    }
    if (words.size() <= 40) return words;
    return std::string(clip(words, 30)) + "-" + digest_of(words).hex().substr(0, 6) + "-";
}

}  // namespace

std::optional<AuthorProgram> read_program(Reader& reader, const Node* node, std::string_view path_key,
                                          std::string_view keys) {
    if (node == nullptr) return std::nullopt;
    const bool is_detailed = node->is_map() && reader.is_section(node, keys);
    const Node* written =
        is_detailed ? reader.require(*node, path_key, std::string(path_key) + ": file.cpp") : node;
    AuthorProgram program{.language = reader.text(node->find("language")).value_or(""),
                          .arguments = reader.texts(node->find("args")),
                          .location = node->location};
    const auto path = reader.path(written);
    if (!path) return std::nullopt;
    program.path = *path;
    program.name = written->text;
    return program;
}

bool check_name(Reader& reader, const Location& at, const std::string& name) {
    const bool is_fit = !name.empty() && name.size() <= 100 && !name.starts_with('.') &&
                        name.find_first_of("/\\") == name.npos && printable_line(name) == name;
    if (!is_fit)
        reader.error(at, in_quotes(name) + " cannot be a name",
                     "it names a file: use up to 100 bytes, no slash and no leading dot");
    return is_fit;
}

TestsReader::TestsReader(Reader& reader, const TaskTypeReader& type, Problem& problem, Group group,
                         bool may_lack_answers)
    : reader_(reader), type_(type), problem_(problem), may_lack_answers_(may_lack_answers) {
    problem_.groups.push_back(std::move(group));
}

std::string TestsReader::numbered(const std::string& prefix) {
    std::string name;
    do name = fmt::format("{}{:02}", prefix, ++last_numbers_[prefix]);
    while (names_.contains(name));
    return name;
}

void TestsReader::add(TestSpec test) {
    if (!names_.insert(test.name).second) {
        reader_.error(test.location, "two tests of this group are named " + in_quotes(test.name),
                      "rename one");
    }
    test.effects.ignores_output &= std::holds_alternative<FromReference>(test.answer);
    if (test.effects.ignores_output) test.answer = InlineText();
    if (std::holds_alternative<FromReference>(test.answer) && !may_lack_answers_) {
        reader_.error(test.location, "there is no answer for this, and no reference to make one",
                      "add 'reference:' with a correct solution, or write the test with its 'output'");
    }
    test.group = problem_.groups.size() - 1;
    problem_.tests.push_back(std::move(test));
}

void TestsReader::add_written(const Node* node) {
    for (const Node& entry : Reader::list(node)) {
        TestSpec test{.is_visible = problem_.groups.back().is_samples, .location = entry.location};
        if (entry.is_text()) {
            add_folder(&entry, test);
            continue;
        }
        const bool is_folder = entry.find("folder") != nullptr;
        const std::string more_keys =
            type_.runs_whole_program() ? fmt::format("{} {}", effect_keys, is_folder ? "" : transcript_keys)
                                       : "";
        const std::string keys =
            is_folder ? "folder"
                      : "name input input_file output output_file " + std::string(type_.test_keys());
        if (!reader_.is_section(&entry, keys + " points hint visible args given_files " + more_keys))
            continue;
        test.points = reader_.points(entry.find("points"));
        test.hint = reader_.text(entry.find("hint")).value_or("");
        test.is_visible = reader_.flag(entry.find("visible")).value_or(test.is_visible);
        test.settings.arguments = reader_.texts(entry.find("args"));
        read_given_files(reader_, entry.find("given_files"), test);
        // With no reference, what such a test does not state is not checked.
        if (type_.runs_whole_program() && read_effects(reader_, entry, problem_, test))
            test.effects.ignores_output = !may_lack_answers_;
        if (is_folder) {
            add_folder(entry.find("folder"), test);
        } else {
            add_inline(entry, std::move(test));
        }
    }
}

std::optional<std::variant<InlineText, TextFile>> TestsReader::read_text(const Node& test,
                                                                         const std::string& key) {
    const Node* text = test.find(key);
    const Node* file = test.find(key + "_file");
    if (text != nullptr && file != nullptr)
        reader_.error(file->key_location, "this test gives its " + key + " twice", "keep one");
    if (file != nullptr) return TextFile{reader_.path(file).value_or("")};
    if (text == nullptr) return std::nullopt;
    if ((text->kind == Node::Kind::nothing && key == "output") || text->may_be_cut_short) {
        reader_.error(
            text->location,
            "this " + key +
                (text->may_be_cut_short ? " ends at the #, which starts a comment" : " has no value"),
            "put it in double quotes if it holds a #, and write \"\" for an empty one");
    }
    const std::string written = text->kind == Node::Kind::nothing ? "" : reader_.text(text).value_or("");
    if (contains(written, "\\n") && !contains(written, "\n") &&
        problem_.comparison.mode != Comparison::Mode::json &&
        problem_.comparison.mode != Comparison::Mode::regex) {
        reader_.diagnostics.push_back({text->location,
                                       "this " + key + " has a backslash and an n, not a line break",
                                       "use double quotes if you mean a line break", Severity::warning});
    }
    return InlineText{replace_all(written, "\r\n", "\n")};
}

void TestsReader::add_inline(const Node& node, TestSpec test) {
    if (const auto input = read_text(node, "input"))
        std::visit([&](const auto& source) { test.input = source; }, *input);
    if (const auto answer = read_text(node, "output"))
        std::visit([&](const auto& source) { test.answer = source; }, *answer);
    read_transcript(reader_, node, test);
    type_.read_test(reader_, node, problem_, test);
    const auto name = reader_.text(node.find("name"));
    test.name = name && check_name(reader_, node.find("name")->location, *name) ? *name : numbered("");
    add(std::move(test));
}

void TestsReader::add_folder(const Node* path, const TestSpec& pattern) {
    const auto folder = reader_.path(path);
    if (!folder) return;
    if (!os::is_folder(*folder))
        return reader_.expected(*path, "a folder of tests",
                                "for one test, write {input_file: ..., output_file: ...}");
    std::vector<TestFiles> found;
    for (const std::string& name :
         type_.input_extension().empty() ? Strings() : os::user_files_below(*folder, 10'000)) {
        if (os::extension_of(name) == type_.input_extension())
            found.push_back({.name = replace_all(name.substr(0, name.rfind('.')), "/", "-"),
                             .input = os::resolve(*folder, name)});
    }
    if (found.empty()) found = find_tests(*folder, may_lack_answers_, reader_.diagnostics);
    if (found.empty())
        reader_.error(path->location, in_quotes(path->text) + " holds no tests",
                      "add pairs of files such as 1.in and 1.out");
    for (const TestFiles& files : found) {
        TestSpec test = pattern;
        test.name = files.subfolder.empty() ? files.name : files.subfolder + "-" + files.name;
        test.input = TextFile{files.input};
        if (!files.answer.empty()) test.answer = TextFile{files.answer};
        test.location = {files.input};
        add(std::move(test));
    }
}

void TestsReader::add_drawn(std::int64_t count, const Location& at) {
    if (count > 0 && !problem_.input) {
        return reader_.error(at, "random tests need a description of the input",
                             "add an 'input:' block, or use 'generate'");
    }
    for (int ordinal = 1; ordinal <= count; ++ordinal) {
        add({.name = fmt::format("random-{:02}", ordinal), .input = Drawn{ordinal}, .location = at});
    }
}

void TestsReader::add_generated(const Node* node) {
    for (const Node& entry : Reader::list(node)) {
        const auto generator = read_program(reader_, &entry, "program", "program args count name language");
        const std::int64_t count = reader_.integer(entry.find("count"), 0, max_generated).value_or(1);
        const auto name = reader_.text(entry.find("name"));
        if ((name && !check_name(reader_, entry.find("name")->location, *name)) || !generator) continue;
        for (std::int64_t i = 0; i < count; ++i) {
            add({.name = numbered(name ? *name + "-" : name_for(*generator)),
                 .input = Generated{*generator},
                 .location = entry.location});
        }
    }
}

}  // namespace judge::formats
