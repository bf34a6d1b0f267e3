#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace judge {

/// Words that a student may read. They travel and are stored as a catalogue id with arguments, and become
/// text only when the reader's language is known. Make one with `tr`.
struct UserMessage {
    UserMessage() = default;
    /// Text that is the same in every language, such as a file's name or a compiler's output.
    UserMessage(std::string plain) : text(std::move(plain)) {}
    UserMessage(std::string_view catalogue_id, std::vector<UserMessage> values)
        : id(catalogue_id), arguments(std::move(values)) {}

    std::string text;
    /// A `msgid` of po/ko.po: the English, in which `{1}` to `{9}` stand for the arguments. Empty for plain
    /// text.
    std::string id;
    std::vector<UserMessage> arguments;

    bool empty() const { return id.empty() && text.empty(); }
    /// Whether it or one of its arguments has this id.
    bool has(std::string_view wanted) const;
    /// `language` is "en" or "ko". An id that the catalogue lacks comes out in English.
    std::string in(std::string_view language) const;
    std::string english() const { return in("en"); }
    /// Adds a line, unless that is empty.
    void add_line(UserMessage line);

    friend bool operator==(const UserMessage&, const UserMessage&) = default;
    static auto members(auto& self) { return std::tie(self.text, self.id, self.arguments); }
};

/// The id is a literal, so that xgettext finds it. An argument is a message, a text or a whole number.
template <std::size_t Size, class... Arguments>
UserMessage tr(const char (&id)[Size], const Arguments&... arguments) {
    [[maybe_unused]] const auto as_message = []<class T>(const T& value) {
        if constexpr (std::is_integral_v<T>) {
            return UserMessage(std::to_string(value));
        } else if constexpr (std::is_same_v<T, UserMessage>) {
            return value;
        } else {
            return UserMessage(std::string(value));
        }
    };
    return {id, {as_message(arguments)...}};
}

/// With `printable` applied to all its plain text.
UserMessage printable_message(UserMessage message);

/// The message with this id whose English is `text`, if there is one. It is only for text that crossed a
/// boundary that carries no ids, such as a checker's protocol.
std::optional<UserMessage> parse_message(std::string_view id, std::string_view text);

}  // namespace judge
