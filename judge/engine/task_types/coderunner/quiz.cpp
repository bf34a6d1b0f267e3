#include "judge/engine/task_types/coderunner/quiz.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <map>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/text.hpp"
#include "judge/common/os/files.hpp"

namespace judge::task_types {

std::string field_of(const pugi::xml_node& node, const char* name) {
    const pugi::xml_node field = node.child(name);
    std::string text;
    for (const pugi::xml_node& part : (field.child("text").empty() ? field : field.child("text")).children())
        text += part.value();
    return replace_all(text, "\r", "");
}

std::string word_of(const pugi::xml_node& node, const char* name) {
    return std::string(trim(field_of(node, name)));
}

bool is_set(const pugi::xml_node& node, const char* name) {
    return !contains(Strings{"", "0", "{}"}, word_of(node, name));
}

Quiz::Quiz(const std::string& path)
    : path_(path), text_(decode_text(os::read_user_file(path, 256_MiB)).value_or("")) {
    const pugi::xml_parse_result parsed = document_.load_buffer(
        text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    if (!parsed && contains(text_, "<quiz"))
        throw UserError(location_at(parsed.offset),
                        std::string("this is not valid XML: ") + parsed.description(),
                        "export the questions from Moodle again");
    std::map<std::string, int> uses;
    for (const pugi::xml_node& node : document_.child("quiz").children("question")) {
        if (contains(Strings{"category", "description"}, node.attribute("type").value()) ||
            is_set(node, "prototypetype"))
            continue;
        static const Regex word(R"(([\p{L}\p{N}_]+))");
        const std::string name = word_of(node, "name");
        Strings words;
        for (const std::string_view one : word.captures(clip(name, 60))) words.push_back(lower_case(one));
        const std::string id = words.empty() ? "question" : join(words, "-");
        questions.push_back({node, ++uses[id] > 1 ? fmt::format("{}-{}", id, uses[id]) : id});
    }
}

Location Quiz::location_at(std::ptrdiff_t offset) const {
    // Places are mostly asked for in order, so the count goes on from the last.
    const auto end = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_)));
    if (end < counted_) std::tie(counted_, line_) = std::pair(0, 1);
    line_ +=
        static_cast<int>(std::ranges::count(std::string_view(text_).substr(counted_, end - counted_), '\n'));
    counted_ = end;
    return {path_, line_};
}

}  // namespace judge::task_types
