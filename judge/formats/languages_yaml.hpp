#pragma once

#include "judge/formats/reader.hpp"
#include "judge/model/language.hpp"

namespace judge::formats {

/// Applies a map from names to languages. An entry changes only the keys it gives, so it can add a language
/// or adjust one.
void read_languages(Reader& reader, const Node* map, Languages& languages);

/// $JUDGE_LANGUAGES, or else judge/languages.yaml in the XDG config folder; empty if there is none.
std::string teachers_language_file();

/// The bundled languages, changed by the teacher's file.
Languages load_languages();

}  // namespace judge::formats
