# Script: writes OUTPUT, a source that defines judge::bundled_files() with the text of each of FILES under ROOT.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${ROOT}/${name} text)
  string(APPEND entries "        {\"${name}\", R\"judge_embed(${text})judge_embed\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"judge/common/base/bundled.hpp\"

std::span<const judge::BundledFile> judge::bundled_files() {
    static constexpr BundledFile files[] = {
${entries}    };
    return files;
}
")
