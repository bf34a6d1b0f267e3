#include "judge/common/base/user_message.hpp"

#include <algorithm>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/base/text.hpp"

namespace judge {

bool UserMessage::has(std::string_view wanted) const {
    return id == wanted || std::ranges::any_of(arguments, [&](const auto& one) { return one.has(wanted); });
}

std::string UserMessage::in(std::string_view language) const {
    if (id.empty()) return text;
    std::string_view rest =
        language == "ko" && korean_catalogue().contains(id) ? korean_catalogue().at(id) : id;
    std::string done;
    // In one pass, so that braces in an argument stay as they are.
    while (!rest.empty()) {
        const std::size_t index =
            rest.size() > 2 && rest[0] == '{' && rest[2] == '}' ? rest[1] - '1' : SIZE_MAX;
        index < arguments.size() ? done += arguments[index].in(language) : done += rest[0];
        rest.remove_prefix(index < arguments.size() ? 3 : 1);
    }
    return done;
}

void UserMessage::add_line(UserMessage line) {
    if (!line.empty()) *this = empty() ? std::move(line) : UserMessage("{1}\n{2}", {*this, std::move(line)});
}

UserMessage printable_message(UserMessage message) {
    message.text = printable(message.text);
    for (UserMessage& argument : message.arguments) argument = printable_message(std::move(argument));
    return message;
}

std::optional<UserMessage> parse_message(std::string_view id, std::string_view text) {
    if (!text.starts_with(id.substr(0, id.find('{')))) return std::nullopt;
    std::string pattern(id);
    for (const char* place : {"{1}", "{2}", "{3}"}) pattern = replace_all(pattern, place, R"(\E(.+?)\Q)");
    const auto match = Regex("\\A\\Q" + pattern + "\\E\\z").find(text);
    if (!match) return std::nullopt;
    UserMessage message(id, {});
    for (std::size_t group = 1; group < match->size(); ++group)
        message.arguments.emplace_back(std::string(match->at(group)));
    return message;
}

}  // namespace judge
