#include "judge/engine/toolchain/declaration.hpp"

#include <fmt/core.h>

#include <map>

namespace judge::toolchain {
namespace {

/// The problem's own, unless one of the languages reserves it.
std::string parameter_name(const Signature& function, std::size_t index) {
    static const auto reserved = split_words(
        "and as auto bool boolean break byte case catch char class const continue def default del delete do "
        "double else enum export final finally float for friend from function global if import in int is "
        "lambda let long new not operator or package pass private public register return short signed static "
        "switch template this throw try union unsigned var void while with xor yield");
    if (index >= function.parameter_names.size() || !is_identifier(function.parameter_names[index]))
        return {static_cast<char>('a' + index % 26)};
    const std::string& name = function.parameter_names[index];
    return contains(reserved, name) ? name + "_" : name;
}

}  // namespace

std::string type_name(const ValueType& type, const Language& language) {
    const std::string& kind = language.extensions.front();
    static const std::map<std::string, std::string> spellings{
        {"long.c", "long long"},     {"long.cpp", "long long"},     {"bool.java", "boolean"},
        {"real.c", "double"},        {"real.cpp", "double"},        {"real.java", "double"},
        {"string.c", "const char*"}, {"string.cpp", "std::string"}, {"string.java", "String"}};
    const auto found = spellings.find(type.element + kind);
    std::string name = found != spellings.end() ? found->second : type.element;
    for (int rank = 0; rank < type.rank; ++rank)
        name = kind == ".cpp" ? "std::vector<" + name + ">" : name + (kind == ".c" ? "*" : "[]");
    return name;
}

std::string declaration_of(const Signature& function, const Language& language) {
    const std::string& kind = language.extensions.front();
    Strings parameters;
    for (const ValueType& type : function.parameters) {
        const std::string name = parameter_name(function, parameters.size());
        std::string& parameter =
            parameters.emplace_back(language.is_interpreted ? "" : type_name(type, language) + " ") += name;
        if (kind == ".c" && type.rank > 0)
            parameter += type.rank == 1 ? fmt::format(", size_t {}_length", name)
                                        : fmt::format(", size_t {0}_rows, size_t {0}_columns", name);
    }
    if (kind == ".c" && function.result.rank > 0)
        parameters.emplace_back(function.result.rank == 1 ? "size_t* result_length"
                                                          : "size_t* result_rows, size_t* result_columns");
    const std::string start = kind == ".py"             ? "def"
                              : language.is_interpreted ? "function"
                                                        : type_name(function.result, language);
    return start + " " + function.name + "(" + join(parameters, ", ") + ")";
}

}  // namespace judge::toolchain
