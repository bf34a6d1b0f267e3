#include "judge/problem/formats/overlay.hpp"

#include <algorithm>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::formats {

void Overlay::set(std::string_view key, std::string& member) {
    member = reader_.text(map_.find(key)).value_or(member);
}

void Overlay::set(std::string_view key, bool& member) {
    member = reader_.flag(map_.find(key)).value_or(member);
}

void Overlay::set(std::string_view key, Duration& member) {
    member = reader_.duration(map_.find(key), {}).value_or(member);
}

void Overlay::set(std::string_view key, Bytes& member) {
    member = reader_.bytes(map_.find(key), {}).value_or(member);
}

void Overlay::set(std::string_view key, int& member) {
    member = static_cast<int>(reader_.integer(map_.find(key), 1, 1024).value_or(member));
}

void Overlay::set(std::string_view key, Strings& member) {
    const Node* node = map_.find(key);
    if (node == nullptr) return;
    const auto words = split_words(node->text);
    member = node->is_text() ? Strings(words.begin(), words.end()) : reader_.texts(node);
}

void Overlay::set(std::string_view key, ToolSearch& tool) {
    const Node* node = map_.find(key);
    if (!reader_.is_section(node, "names package ask answer version reads")) return;
    Overlay overlay(reader_, *node);
    overlay.set("names", tool.names);
    overlay.set("package", tool.package);
    overlay.set("ask", tool.ask);
    overlay.set_pattern("answer", tool.answer);
    overlay.set("version", tool.version);
    overlay.set("reads", tool.reads);
}

void Overlay::set(CommandTemplates& commands) {
    set("compile", commands.compile);
    set("run", commands.run);
    set_bundled("files", commands.files);
}

void Overlay::set_pattern(std::string_view key, std::string& member) {
    member = reader_.pattern(map_.find(key)).value_or(member);
}

void Overlay::set_bundled(std::string_view key, Strings& names) {
    set(key, names);
    for (const std::string& name : names) {
        const auto is_it = [&, path = "engine/toolchain/languages/" + name](const BundledFile& file) {
            return file.name == path;
        };
        if (std::ranges::none_of(bundled_files(), is_it))
            reader_.error(map_.location, "no file " + in_quotes(name) + " is bundled",
                          "remove it from 'files'");
    }
}

std::string teachers_file(const char* variable, const std::string& name) {
    if (std::string chosen = os::environment_value(variable); !chosen.empty()) return chosen;
    const std::string xdg = os::environment_value("XDG_CONFIG_HOME");
    const std::string path =
        (xdg.empty() ? os::environment_value("HOME") + "/.config" : xdg) + "/judge/" + name;
    return os::exists(path) ? path : "";
}

}  // namespace judge::formats
