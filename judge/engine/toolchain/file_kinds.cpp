#include "judge/engine/toolchain/file_kinds.hpp"

#include <utility>

#include "judge/common/os/paths.hpp"

namespace judge::toolchain {

using namespace std::string_view_literals;

std::string_view wrong_file_kind(std::string_view bytes) {
    static constexpr std::pair<std::string_view, std::string_view> signatures[] = {
        {"%PDF-", "a PDF document"},
        {"PK\x03\x04", "a zip archive, or a Word or Hangul document"},
        {"\xD0\xCF\x11\xE0", "a Hangul (HWP) or Office document"},
        {"{\\rtf", "a rich-text (RTF) document"},
        {"\x89PNG", "a PNG picture"},
        {"\xFF\xD8\xFF", "a JPEG picture"},
        {"GIF8", "a GIF picture"},
        {"\xCA\xFE\xBA\xBE", "a compiled Java class or a macOS executable"},
        {"\xCF\xFA\xED\xFE", "a macOS executable"},
        {"\x1F\x8B", "a gzip archive"},
        {"7z\xBC\xAF", "a 7-Zip archive"},
        {"Rar!\x1A", "a RAR archive"},
        {"EGGA", "an EGG archive"},
        {"ALZ\x01", "an ALZ archive"},
        {"\0\5\x16\7"sv, "a macOS resource file"},
    };
    for (const auto& [signature, kind] : signatures) {
        if (bytes.starts_with(signature)) return kind;
    }
    if (bytes.starts_with("MZ") && contains(bytes.substr(0, 256), "\0"sv)) return "a Windows executable";
    if (trim(bytes).starts_with('{') && contains(bytes.substr(0, 40), "\"cells\""))
        return "a Jupyter notebook";
    return "";
}

bool is_linux_executable(std::string_view bytes) { return bytes.starts_with("\177ELF"); }

std::string interpreter_of(std::string_view bytes) {
    if (!bytes.starts_with("#!")) return "";
    for (const std::string_view word : split_words(bytes.substr(2, bytes.find('\n') - 2).substr(0, 255))) {
        if (std::string name = os::name_of(std::string(word)); name != "env" && !name.starts_with('-'))
            return name;
    }
    return "";
}

}  // namespace judge::toolchain
