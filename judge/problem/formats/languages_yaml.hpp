#pragma once

#include <memory>
#include "judge/problem/formats/reader.hpp"
#include "judge/problem/model/language.hpp"
#include "judge/problem/model/problem.hpp"

namespace judge::formats {

/// $JUDGE_LANGUAGES, or else judge/languages.yaml in the XDG config folder; empty if there is none.
std::string teachers_language_file();

/// The bundled languages, changed by the teacher's file.
const std::shared_ptr<const Languages>& host_languages();
inline const Languages& load_languages() { return *host_languages(); }

/// Applies the `languages:` of a problem or an assignment: a list of those allowed, or a map of changes that
/// may have such a list under `only`.
void read_language_choices(Reader& reader, const Node* node, Problem& problem);

/// It is not among the host's languages: a `.sql` file beside a program is no source of that.
const Language& sql_language();
void add_sql_language(Problem& problem);

}  // namespace judge::formats
