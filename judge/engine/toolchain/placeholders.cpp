#include "judge/engine/toolchain/placeholders.hpp"

#include <fmt/core.h>

#include <map>

#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/libraries.hpp"

namespace judge::toolchain {
namespace {

using Words = std::map<std::string, std::string, std::less<>>;

void describe_function(const Signature& function, Words& words) {
    Strings types;
    Strings macros;
    for (const ValueType& type : function.parameters) {
        macros.push_back(
            fmt::format("JUDGE_ARGUMENT_{}(judge_{},{})", type.rank, type.element, types.size()));
        types.push_back(to_string(type));
    }
    words["{function}"] = function.name;
    words["{signature}"] = join(types, ",") + ":" + to_string(function.result);
    words["{argument_macros}"] = join(macros, ",");
    words["{result_macro}"] =
        fmt::format("JUDGE_RESULT_{}(judge_{})", function.result.rank, function.result.element);
}

/// In one pass, so that braces in a file's name stay as they are.
std::string substitute(std::string_view text, const Words& words) {
    std::string result;
    while (!text.empty()) {
        const auto word = text[0] == '{' ? words.find(text.substr(0, text.find('}') + 1)) : words.end();
        result += word == words.end() ? text.substr(0, 1) : word->second;
        text.remove_prefix(word == words.end() ? 1 : word->first.size());
    }
    return result;
}

}  // namespace

Strings Placeholders::fill(const Strings& command, const std::string& folder) const {
    Words words{{"{tool}", tool.path},
                {"{bin}", os::parent_of(tool.path)},
                {"{prefix}", tool.prefix},
                {"{entry}", folder + layout.entry},
                {"{main_class}", layout.main_class},
                {"{class_path}", class_path_in(flags_with_libraries(language))}};
    if (function) describe_function(*function, words);
    const SplitFlags parts = split_flags(language);
    const std::map<std::string, const Strings*> lists{
        {"{flags}", &parts.flags}, {"{libraries}", &parts.libraries}, {"{retry}", &extra_flags}};
    Strings filled;
    for (const std::string& word : command) {
        if (const auto list = lists.find(word); list != lists.end()) {
            for (const std::string& flag : *list->second) filled.push_back(substitute(flag, words));
        } else if (word == "{sources}" || word == "{other_sources}") {
            for (const std::string& name : layout.compiled) {
                if (word == "{sources}" || name != layout.entry) filled.push_back(folder + name);
            }
        } else {
            filled.push_back(substitute(word, words));
        }
    }
    return filled;
}

}  // namespace judge::toolchain
