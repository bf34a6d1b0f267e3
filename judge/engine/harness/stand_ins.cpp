#include "judge/engine/harness/stand_ins.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <memory>

#include "judge/engine/harness/outline.hpp"

namespace judge::harness {
namespace {

std::string demangled(const std::string& symbol) {
    const std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
    return name && symbol.starts_with("_Z") ? name.get() : symbol;
}

}  // namespace

bool give_vtable(const std::string& symbol, SourceFiles& files, const Language& language) {
    if (!symbol.starts_with("_ZTV")) return false;
    const std::string whole = demangled(symbol);
    const std::string name = whole.substr(whole.find_last_of(": ") + 1);
    const std::string method = "judge_first_of_" + name;
    for (SourceFile& file : files) {
        const Outline outline = contains(file.bytes, name) && !contains(file.bytes, method)
                                    ? outline_of(file.bytes, language)
                                    : Outline();
        for (const Declaration& one : outline) {
            const std::size_t brace = file.bytes.find('{', one.begin) + 1;
            const bool is_nested = one.parent && outline[*one.parent].kind != Declaration::Kind::scope;
            if (one.kind != Declaration::Kind::type || one.name() != name || is_nested || brace == 0 ||
                brace > one.end)
                continue;
            const std::size_t end = file.bytes.find(';', file.bytes.rfind('}', one.end - 1)) + 1;
            file.bytes =
                edited(file.bytes, {{brace, brace, "virtual void " + method + "();"},
                                    {end, end, fmt::format("inline void {}::{}() {{}}", name, method)}});
            return true;
        }
    }
    return false;
}

std::string as_literal(const std::string& line) {
    return '"' + replace_all(replace_all(line, "\\", "\\\\"), "\"", "\\\"") + '"';
}

std::string stand_ins_for(const std::set<std::string>& symbols) {
    std::string text = R"(#include <sys/mman.h>
void judge_stop(const char*) __asm__("judge_left_out");
)";
    int number = 0;
    for (const std::string& symbol : symbols) {
        const std::string name = demangled(symbol);
        constexpr std::string_view function = R"(void judge_{0}(void) __asm__("{1}");
void judge_{0}(void) {{ judge_stop({2}); }}
)";
        constexpr std::string_view variable =
            R"(char judge_{0}[65536] __asm__("{1}") __attribute__((aligned(65536)));
__attribute__((constructor)) static void judge_lock_{0}(void) {{ mprotect(judge_{0}, 65536, PROT_NONE); }}
)";
        text +=
            fmt::format(fmt::runtime(name == symbol || contains(name, "(") ? function : variable), ++number,
                        symbol, as_literal(on_one_line("undefined reference to '" + name + "'")));
    }
    return text;
}

}  // namespace judge::harness
