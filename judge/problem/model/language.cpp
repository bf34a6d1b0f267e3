#include "judge/problem/model/language.hpp"

#include "judge/common/base/printable.hpp"

namespace judge {

const Language* find_language(const Languages& languages, std::string_view name) {
    const std::string wanted = lower_case(name);
    for (const Language& language : languages) {
        if (language.name == wanted || lower_case(language.title) == wanted ||
            contains(language.aliases, wanted)) {
            return &language;
        }
    }
    return nullptr;
}

const Language& require_language(const Languages& languages, std::string_view name,
                                 const Location& location) {
    if (const Language* language = find_language(languages, name)) return *language;
    Strings names;
    for (const Language& language : languages) names.push_back(language.name);
    throw UserError(location, "there is no language " + in_quotes(name), suggest(name, names));
}

const Language* language_of_extension(const Languages& languages, std::string_view extension) {
    for (const Language& language : languages) {
        if (contains(language.extensions, extension)) return &language;
    }
    return nullptr;
}

void remove_allowances(Languages& languages) {
    for (Language& language : languages) {
        language.time_factor = 1;
        language.extra_time = {};
        language.memory_factor = 1;
    }
}

}  // namespace judge
