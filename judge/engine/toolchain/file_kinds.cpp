#include "judge/engine/toolchain/file_kinds.hpp"

#include <utility>

#include "judge/common/os/paths.hpp"

namespace judge::toolchain {

using namespace std::string_view_literals;

UserMessage wrong_file_kind(std::string_view bytes) {
    static const std::pair<std::string_view, UserMessage> signatures[] = {
        {"%PDF-", tr("a PDF document")},
        {"PK\x03\x04", tr("a zip archive, or a Word or Hangul document")},
        {"\xD0\xCF\x11\xE0", tr("a Hangul (HWP) or Office document")},
        {"{\\rtf", tr("a rich-text (RTF) document")},
        {"\x89PNG", tr("a PNG picture")},
        {"\xFF\xD8\xFF", tr("a JPEG picture")},
        {"GIF8", tr("a GIF picture")},
        {"\xCA\xFE\xBA\xBE", tr("a compiled Java class or a macOS executable")},
        {"\xCF\xFA\xED\xFE", tr("a macOS executable")},
        {"\x1F\x8B", tr("a gzip archive")},
        {"7z\xBC\xAF", tr("a 7-Zip archive")},
        {"Rar!\x1A", tr("a RAR archive")},
        {"EGGA", tr("an EGG archive")},
        {"ALZ\x01", tr("an ALZ archive")},
        {"\0\5\x16\7"sv, tr("a macOS resource file")},
    };
    for (const auto& [signature, kind] : signatures) {
        if (bytes.starts_with(signature)) return kind;
    }
    if (bytes.starts_with("MZ") && contains(bytes.substr(0, 256), "\0"sv)) return tr("a Windows executable");
    if (trim(bytes).starts_with('{') && contains(bytes.substr(0, 40), "\"cells\""))
        return tr("a Jupyter notebook");
    return {};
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
