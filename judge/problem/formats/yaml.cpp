#include "judge/problem/formats/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/packing.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/text.hpp"
#include "judge/common/os/files.hpp"

namespace judge::formats {
namespace {

constexpr Bytes max_file_size = 8_MiB;
constexpr std::size_t max_nesting = 50;
/// Text bytes, with each node counted as 200, after aliases are expanded.
constexpr std::size_t max_weight = 64 << 20;
/// yaml-cpp can report them without end after a stray symbol.
constexpr int max_empty_documents = 10;

std::size_t weight_of(const Node& node) {
    std::size_t weight = 200 + node.text.size();
    for (const Node& item : node.items) weight += weight_of(item);
    return weight;
}

void name_elements(Node& node) {
    for (std::size_t i = 0; node.is_list() && i < node.items.size(); ++i) {
        node.items[i].key = node.key;
        name_elements(node.items[i]);
    }
}

/// Inside braces, yaml-cpp ends a plain scalar at a question mark, though YAML does not. So it is given this
/// character in the place of each one that cannot start a key, unless the text has a use for the character.
constexpr char question_mark = '\x1f';

bool can_have_stand_ins(std::string_view source) {
    return source.find(question_mark) == source.npos && !contains(lower_case(source), "x1f") &&
           !contains(lower_case(source), "001f");
}

std::string with_stand_ins(std::string source) {
    for (std::size_t at = can_have_stand_ins(source) ? 0 : source.npos;
         (at = source.find('?', at)) != source.npos; ++at) {
        const bool starts_word =
            at == 0 || is_space(source[at - 1]) || contains("{[,", source.substr(at - 1, 1));
        if (!starts_word || (at + 1 < source.size() && !is_space(source[at + 1]))) source[at] = question_mark;
    }
    return source;
}

class Builder : public YAML::EventHandler {
public:
    Builder(std::string_view source, std::string file, Diagnostics& faults)
        : source_(source), file_(std::move(file)), faults_(faults) {}

    Node root;
    /// If so, the limits are checked, and lists and maps are left empty.
    bool only_checks = false;

    Location locate(const YAML::Mark& mark) const { return {file_, mark.line + 1, mark.column + 1}; }
    /// What most likely went wrong before a syntax error: the parser often fails lines after the cause.
    std::optional<Location> suspect_quote;
    std::optional<Location> open_bracket() const {
        for (auto open = open_.rbegin(); open != open_.rend(); ++open) {
            if (open->is_flow) return open->node.location;
        }
        return std::nullopt;
    }

    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        // An expected output may well be the word NULL.
        Node node{.location = locate(mark)};
        for (const std::string_view word : {"null", "Null", "NULL"}) {
            if (rest_at(mark).starts_with(word) && !rest_at(mark).substr(4).starts_with(':')) {
                node = {.kind = Node::Kind::text, .text = std::string(word), .location = locate(mark)};
            }
        }
        add(std::move(node), anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto known = anchors_.find(anchor);
        if (known == anchors_.end())
            throw UserError(locate(mark), "this alias refers to what contains it", "remove the alias");
        charge(weight_of(known->second), locate(mark));
        add(known->second, 0);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& scanned) override {
        const std::string value = has_stand_ins_ ? replace_all(scanned, {&question_mark, 1}, "?") : scanned;
        if (tag == "!") check_quote(mark);
        charge(value.size(), locate(mark));
        const std::string_view after =
            rest_at(mark).starts_with(value) ? rest_at(mark).substr(value.size(), 3) : "";
        const bool runs_into_hash =
            tag == "?" && after.size() == 3 && after.starts_with(" #") && !is_space(after[2]);
        add({.kind = Node::Kind::text,
             .text = value,
             .location = locate(mark),
             .may_be_cut_short = runs_into_hash,
             .is_quoted = tag != "?"},
            anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open(Node::Kind::list, mark, anchor, style);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open(Node::Kind::map, mark, anchor, style);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Open {
        Node node;
        YAML::anchor_t anchor;
        bool is_flow;
        std::optional<Node> key;
        std::map<std::string, int> key_lines;
        std::vector<Node> merged;
    };

    std::string_view rest_at(const YAML::Mark& mark) const {
        return source_.substr(std::min<std::size_t>(mark.pos, source_.size()));
    }

    void check_quote(const YAML::Mark& mark) {
        const std::string_view rest = rest_at(mark);
        if (!rest.starts_with('"') && !rest.starts_with('\'')) return;
        std::size_t end = 1;
        for (; end < rest.size(); ++end) {
            const bool is_escape = rest[0] == '"' ? rest[end] == '\\' : rest.substr(end).starts_with("''");
            if (!is_escape && rest[end] == rest[0]) break;
            end += is_escape ? 1 : 0;
        }
        if (end >= rest.size())
            throw UserError(locate(mark), "this quote is never closed", "add the closing quote");
        if (contains(rest.substr(0, end), "\n") && !suspect_quote) suspect_quote = locate(mark);
    }

    void charge(std::size_t weight, const Location& at) {
        if ((weight_ += weight) > max_weight)
            throw UserError(at, "this file expands to too much data",
                            "use fewer aliases, and keep tests in files");
    }

    void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor,
              YAML::EmitterStyle::value style) {
        if (open_.size() == max_nesting)
            throw UserError(locate(mark), "this is nested more than 50 deep", "flatten it");
        open_.push_back(
            {{.kind = kind, .location = locate(mark)}, anchor, style == YAML::EmitterStyle::Flow});
    }

    void close() {
        Open closed = std::move(open_.back());
        open_.pop_back();
        for (Node& item : closed.merged) {
            if (closed.key_lines.emplace(item.key, 0).second) closed.node.items.push_back(std::move(item));
        }
        add(std::move(closed.node), closed.anchor);
    }

    void add(Node node, YAML::anchor_t anchor) {
        charge(anchor == 0 ? 200 : weight_of(node), node.location);
        if (anchor != 0) anchors_[anchor] = node;
        if (open_.empty()) {
            root = std::move(node);
        } else if (only_checks) {
            return;
        } else if (open_.back().node.is_list()) {
            open_.back().node.items.push_back(std::move(node));
        } else if (!open_.back().key) {
            open_.back().key = std::move(node);
        } else {
            add_entry(open_.back(), std::move(node));
        }
    }

    void add_entry(Open& map, Node value) {
        const Node key = *std::exchange(map.key, std::nullopt);
        value.key = key.text;
        value.key_location = key.location;
        value.is_key_quoted = key.is_quoted;
        if (value.kind == Node::Kind::nothing)
            value.location = key.location;  // its own mark is on the next key
        name_elements(value);
        if (key.text == "<<") {
            for (const Node& source : value.is_list() ? value.items : std::vector{value}) {
                map.merged.insert(map.merged.end(), source.items.begin(), source.items.end());
            }
        } else if (const auto [first, is_new] = map.key_lines.emplace(key.text, key.location.line); is_new) {
            map.node.items.push_back(std::move(value));
        } else {
            faults_.push_back({key.location,
                               in_quotes(key.text) + " is given twice; the first is on line " +
                                   std::to_string(first->second),
                               "keep one of them"});
        }
    }

    std::string_view source_;
    std::string file_;
    Diagnostics& faults_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Node> anchors_;
    std::size_t weight_ = 0;
    const bool has_stand_ins_ = can_have_stand_ins(source_);
};

[[noreturn]] void throw_syntax_error(const YAML::Exception& error, const Builder& builder,
                                     std::string_view source) {
    const Location at = builder.locate(error.mark);
    const std::string message = "this is not valid YAML: " + error.msg;
    const auto lines = split(source, '\n');
    const std::string_view line = at.line >= 1 && at.line <= std::ssize(lines) ? lines[at.line - 1] : "";
    if (contains(line.substr(0, line.find_first_not_of(" \t")), "\t"))
        throw UserError(at, "this line is indented with a tab", "indent with spaces");
    if (contains(line, "\u00A0"))
        throw UserError(at, "this line has a non-breaking space", "type it again as an ordinary space");
    if (builder.suspect_quote)
        throw UserError(*builder.suspect_quote, message, "this quote runs on to a later line; close it");
    if (const auto bracket = builder.open_bracket(); bracket && contains(error.msg, "flow")) {
        throw UserError(*bracket, message,
                        "close this bracket, and quote any value in it that holds a comma, colon or bracket");
    }
    throw UserError(
        at, message,
        "check the indentation, and quote any value that holds ': ', '#' or starts with a symbol");
}

UserError second_document(const Location& at) {
    return {at, "a second YAML document starts here",
            "remove the '---' line or stray symbol before it, or fix the indentation"};
}

/// yaml-cpp holds a few hundred bytes for each token of what may yet prove to be a key, and reports none of
/// them until it knows. So ever longer prefixes of the text are parsed first, which lets a limit or a syntax
/// error refuse it in bounded memory.
void check_prefixes(std::string_view source, const std::string& file) {
    // Odd, so that not every cut falls between a pair of quotes, which would hide all before it.
    constexpr std::size_t symbols_per_step = 200'003;
    constexpr int max_key_size = 4096;
    std::size_t symbols = 0;
    for (std::size_t end = 0; end < source.size(); ++end) {
        if (!contains("[]{},:?#&*!\"'", source.substr(end, 1)) || ++symbols % symbols_per_step != 0) continue;
        std::istringstream start(std::string(source.substr(0, end)));
        Diagnostics found_again_later;
        Builder builder(source, file, found_again_later);
        builder.only_checks = true;
        try {
            YAML::Parser parser(start);
            std::vector<Location> documents;
            for (int read = 0; read <= max_empty_documents && parser.HandleNextDocument(builder); ++read) {
                if (builder.root.kind != Node::Kind::nothing) documents.push_back(builder.root.location);
            }
            // The last may come of the cut.
            if (documents.size() > 2) throw second_document(documents[1]);
        } catch (const YAML::Exception& error) {
            // One near the end may come of the cut.
            if (error.mark.pos + max_key_size < static_cast<int>(end))
                throw_syntax_error(error, builder, source);
        }
    }
}

}  // namespace

const Node* Node::find(std::string_view wanted) const {
    const auto found = std::ranges::find(items, wanted, &Node::key);
    return is_map() && found != items.end() ? &*found : nullptr;
}

std::string Node::canonical() const {
    std::string bytes = pack(kind, key, text, items.size());
    for (const Node& item : items) bytes += item.canonical();
    return bytes;
}

Node parse_yaml(std::string_view bytes, const std::string& file, Diagnostics& faults) {
    const auto source = decode_text(bytes);
    if (!source) throw UserError({file}, "this is not a text file", "save it as plain text, in UTF-8");
    const std::string scanned = with_stand_ins(*source);
    check_prefixes(scanned, file);
    std::istringstream stream(scanned);
    Builder builder(*source, file, faults);
    try {
        YAML::Parser parser(stream);
        parser.HandleNextDocument(builder);
        Node root = std::move(builder.root);
        for (int extra = 0; parser.HandleNextDocument(builder); ++extra) {
            if (builder.root.kind == Node::Kind::nothing && extra < max_empty_documents) continue;
            throw second_document(builder.root.location);
        }
        if (root.location.file.empty()) root.location = {file, 1};
        return root;
    } catch (const YAML::Exception& error) {
        throw_syntax_error(error, builder, *source);
    }
}

Node read_yaml(const std::string& path, Diagnostics& faults) {
    return parse_yaml(os::read_user_file(path, max_file_size), path, faults);
}

}  // namespace judge::formats
