# Script: writes OUTPUT, a source that defines judge::bundled_files() with the text of each of FILES under ROOT, and
# judge::korean_catalogue() with the entries of the PO file CATALOGUE.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${ROOT}/${name} text)
  string(APPEND entries "        {\"${name}\", R\"judge_embed(${text})judge_embed\"sv},\n")
endforeach()

# A PO file's strings are written as C's are. libintl is no use here: it needs the host to have a Korean locale.
file(READ ${CATALOGUE} messages)
string(REGEX REPLACE "\n#[^\n]*" "" messages "\n${messages}")
string(REPLACE "\nmsgid " "},\n{" messages "${messages}")
string(REPLACE "\nmsgstr " ", " messages "${messages}")

file(WRITE ${OUTPUT} "#include \"judge/common/base/bundled.hpp\"

std::span<const judge::BundledFile> judge::bundled_files() {
    using namespace std::string_view_literals;  // or clang counts the characters, until its limit of steps
    static constexpr BundledFile files[] = {
${entries}    };
    return files;
}

const std::map<std::string_view, std::string_view>& judge::korean_catalogue() {
    static constexpr std::pair<std::string_view, std::string_view> entries[] = {{${messages}}};
    static const std::map<std::string_view, std::string_view> catalogue(std::begin(entries), std::end(entries));
    return catalogue;
}
")
