#include "judge/problem/formats/effects_yaml.hpp"

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/archive.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::formats {
namespace {

void add_stated_file(Reader& reader, const Location& at, StatedFile file, std::vector<StatedFile>& files) {
    const std::string written = std::exchange(file.name, os::resolve(".", file.name));
    const auto clashes = [&](const StatedFile& other) {
        return os::is_within(file.name, other.name) || os::is_within(other.name, file.name);
    };
    if (file.name == "." || !can_name_test_file(written))
        return reader.error(at, in_quotes(written) + " cannot name a file where the submission runs",
                            "write a name like out.txt or data/in.txt");
    if (files.size() == max_files_of_a_test)
        return reader.error(at, "a test has at most " + counted(max_files_of_a_test, "file"), "use fewer");
    if (std::ranges::any_of(files, clashes))
        return reader.error(at, in_quotes(written) + " is used twice, or as a file and as a folder",
                            "rename one");
    files.push_back(std::move(file));
}

/// A map from each name to a path or to `{text: ...}`.
std::vector<StatedFile> read_file_map(Reader& reader, const Node& map, bool may_lack_contents) {
    std::vector<StatedFile> files;
    for (const Node& item : map.items) {
        StatedFile file{item.key};
        if (item.is_map() && reader.is_section(&item, "text")) {
            const Node* text = reader.require(item, "text", "text: \"one\\ntwo\\n\"");
            file.contents = InlineText{replace_all(reader.text(text).value_or(""), "\r\n", "\n")};
        } else if (item.kind != Node::Kind::nothing || !may_lack_contents) {
            const auto path =
                item.is_text() && !contains(item.text, "\n") ? reader.path(&item) : std::nullopt;
            if (!item.is_text() || contains(item.text, "\n") || (path && !os::is_plain_file(*path)))
                reader.expected(item, "the path of a file", "to give its contents here, write {text: ...}");
            file.contents = TextFile{path.value_or(""), true};
        }
        add_stated_file(reader, item.key_location, std::move(file), files);
    }
    return files;
}

/// An editor may have chosen that for the teacher.
void warn_of_utf16(Reader& reader, const Node& node, const StatedFile& file) {
    const auto* saved = std::get_if<TextFile>(&file.contents);
    if (saved == nullptr || !os::is_plain_file(saved->path)) return;
    const std::string head = os::open_user_file(saved->path).read_at({}, Bytes{2});
    if (head == "\xFF\xFE" || head == "\xFE\xFF")
        reader.diagnostics.push_back(
            {node.location,
             in_quotes(file.name) + " is in UTF-16, and a submission has to write the same bytes",
             "if that is not meant, save it as UTF-8", Severity::warning});
}

std::vector<StatedFile> read_expected_files(Reader& reader, const Node& node) {
    std::vector<StatedFile> files;
    if (node.is_map()) {
        files = read_file_map(reader, node, true);
        for (const StatedFile& file : files) warn_of_utf16(reader, node, file);
        return files;
    }
    for (const Node& name : Reader::list(&node))
        add_stated_file(reader, name.location, {reader.text(&name).value_or("file")}, files);
    return files;
}

ExitRule read_exit_rule(Reader& reader, const Node& node) {
    if (node.text == "nonzero") return {ExitRule::Kind::nonzero};
    if (node.text == "any") return {ExitRule::Kind::any};
    const auto code = node.is_text() ? parse_integer(node.text) : std::nullopt;
    if (!code || *code < 0 || *code > 255)
        reader.expected(node, "a number from 0 to 255, 'nonzero' or 'any'", "exit(-1) gives 255");
    return {.code = static_cast<int>(code.value_or(0))};
}

std::optional<ErrorsRule> read_errors_rule(Reader& reader, const Node& node) {
    using enum ErrorsRule::Kind;
    if (!node.is_map()) return ErrorsRule{equals, reader.text(&node).value_or("")};
    reader.is_section(&node, "contains matches same_as");
    if (node.items.size() != 1)
        reader.expected(node, "text, or a map with one key", "write it like {contains: No such file}");
    if (reader.choice(node.find("same_as"), "reference")) return std::nullopt;
    if (const auto pattern = reader.pattern(node.find("matches"))) return ErrorsRule{matches, *pattern};
    return ErrorsRule{contains, reader.text(node.find("contains")).value_or("")};
}

}  // namespace

bool can_name_test_file(const std::string& name) {
    return !name.empty() && name.size() <= 200 && !name.ends_with('/') && !os::escapes(name) &&
           printable_line(name) == name;
}

void read_given_files(Reader& reader, const Node* node, TestSpec& test) {
    if (node == nullptr) return;
    if (node->is_map()) {
        test.given_files = read_file_map(reader, *node, false);
        return;
    }
    for (const Node& item : Reader::list(node)) {
        const auto path = reader.path(&item);
        if (path && !os::is_folder(*path)) {
            add_stated_file(reader, item.location, {os::name_of(*path), TextFile{*path, true}},
                            test.given_files);
        } else if (path && !std::exchange(test.files_folder, *path).empty()) {
            reader.error(item.location, "a test has one folder of data files", "put them all in one");
        }
    }
}

bool read_effects(Reader& reader, const Node& node, const Problem& problem, TestSpec& test) {
    const Node* files = node.find("expected_files");
    const Node* exit = node.find("exit_code");
    const Node* errors = node.find("stderr");
    const bool states_any = files != nullptr || exit != nullptr || errors != nullptr;
    if (!states_any && !test.has_arguments_or_files()) return false;
    const bool has_reference = problem.reference && problem.max_passes == 1;
    StatedEffects& effects = test.effects;
    if (has_reference) effects.exit.reset();
    if (exit != nullptr) effects.exit = read_exit_rule(reader, *exit);
    if (errors != nullptr) effects.errors = read_errors_rule(reader, *errors);
    if (files != nullptr) effects.files = read_expected_files(reader, *files);
    // With only `args` and a folder, a test may be older than expected files. What its reference leaves
    // lying about must not start to count.
    if (files == nullptr && has_reference)
        effects.more_files = states_any || !test.given_files.empty() ? ReferenceFiles::all
                                                                     : ReferenceFiles::those_in_arguments;
    const auto is_open = [](const StatedFile& file) {
        return std::holds_alternative<FromReference>(file.contents);
    };
    if (!has_reference && (!effects.errors || std::ranges::any_of(effects.files, is_open)))
        reader.error((effects.errors ? files : errors)->location,
                     "this leaves the contents to the reference, and there is none",
                     "add 'reference:' with a correct solution, or write them here");
    return true;
}

void read_transcript(Reader& reader, const Node& node, TestSpec& test) {
    const Node* file = node.find("transcript_file");
    const Node* own = file != nullptr ? file : node.find("transcript");
    if (own == nullptr) return;
    for (const char* key : {"input", "input_file", "output", "output_file", "transcript"}) {
        if (const Node* other = node.find(key); other != nullptr && other != own)
            reader.error(other->key_location, "a transcript gives both the input and the output",
                         "remove '" + other->key + "'");
    }
    test.answer = InlineText();
    std::optional<std::string> text = file != nullptr ? reader.path(file) : reader.text(own);
    if (!text) return;
    if (file != nullptr) text = decode_text(os::read_user_file(*text, 16_MiB));
    try {
        Dialogue dialogue = parse_dialogue(replace_all(text.value_or(""), "\r\n", "\n"));
        if (dialogue.typed.empty()) throw std::invalid_argument("nothing is marked as typed");
        test.input = InlineText{dialogue.input()};
        test.answer = InlineText{std::move(dialogue.output)};
        test.typed = std::move(dialogue.typed);
    } catch (const std::invalid_argument& error) {
        reader.error(own->location, std::string("in this transcript, ") + error.what(),
                     "end a line with what is typed, like: Name? <<Ana>>");
    }
}

}  // namespace judge::formats
