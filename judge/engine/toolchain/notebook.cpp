#include "judge/engine/toolchain/notebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/toolchain/compiler.hpp"
#include "judge/engine/toolchain/placeholders.hpp"

namespace judge::toolchain {
namespace {

// languages/cells.py knows these too.
constexpr std::string_view cells_heading = "# The code cells of a notebook";
constexpr std::string_view raw_heading = "# The code cells of a notebook, as they were saved\n";

/// nbformat allows one text, or a list of lines.
std::string text_of_cell(const nlohmann::json& source) {
    if (source.is_string()) return source;
    std::string text;
    for (const nlohmann::json& line : source) text += line.get<std::string>();
    return text;
}

}  // namespace

bool is_notebook_name(const std::string& name) { return os::extension_of(name) == notebook_extension; }

UserMessage take_code_cells(SourceFile& file) {
    using Pointer = nlohmann::json::json_pointer;
    const std::string name = printable_line(file.name);
    // Outputs can be far larger and deeper than the code.
    const auto is_wanted = [](int depth, nlohmann::json::parse_event_t event, const nlohmann::json& part) {
        return depth < 8 && (event != nlohmann::json::parse_event_t::key || part != "outputs");
    };
    std::string source(raw_heading);
    try {
        const auto notebook = nlohmann::json::parse(decode_text(file.bytes).value_or(""), is_wanted);
        const std::string kernel = notebook.value(Pointer("/metadata/kernelspec/language"), "python");
        if (!lower_case(kernel).starts_with("python"))
            return tr("{1} is a notebook in {2}, not in Python", name, in_quotes(kernel));
        int number = 0;
        for (const nlohmann::json& cell : notebook.at("cells")) {
            if (cell.at("cell_type") != "code") continue;
            const std::string text =
                replace_all(replace_all(text_of_cell(cell.at("source")), "\r\n", "\n"), "\r", "\n");
            const Strings tags = cell.value(Pointer("/metadata/tags"), Strings());
            ++number;
            if (trim(text).empty() || contains(tags, "otter_ignore") || contains(tags, "skip-execution"))
                continue;
            source +=
                fmt::format("\n\n# In[{}]:\n{}\n", number, replace_all(trim_end(text), "# In[", "# in["));
        }
    } catch (const nlohmann::json::exception&) {
        return tr("{1} cannot be read as a notebook; open it in Jupyter, and save it again", name);
    }
    if (source == raw_heading) return tr("{1} has no code cell", name);
    file = {file.name.substr(
                0, file.name.size() - (is_notebook_name(file.name) ? notebook_extension.size() : 0)) +
                ".py",
            std::move(source)};
    return {};
}

bool holds_cells(std::string_view source) { return source.starts_with(cells_heading); }

bool is_no_fault_in_notebook(std::string_view line, std::string_view finding) {
    static const Regex blanked(R"((?:\A|pass  |None  )#: |\A# In\[)");
    static const Regex usual(R"(\A(?:E402 |F821 undefined name '(?:display|get_ipython)'))");
    return blanked.find(line) || usual.find(finding);
}

bool has_raw_cells(const Sources& sources) {
    return sources.language != nullptr && !sources.language->notebook.compile.empty() &&
           std::ranges::any_of(sources.files,
                               [](const SourceFile& file) { return file.bytes.starts_with(raw_heading); });
}

CleanedCells clean_cells(Toolchain& toolchain, Sources sources) {
    static const Regex left_out(R"(\A(\d+) (\d+) (.*))");
    CleanedCells cleaned;
    Language language = *sources.language;
    language.is_interpreted = false;  // so that the cleaned file is collected
    for (SourceFile& file : sources.files) {
        if (!file.bytes.starts_with(raw_heading)) continue;
        const Tool& tool = toolchain.tool_for(*sources.language);
        const Layout layout{.entry = "cells"};
        const std::vector<exec::NamedBlob> files{
            {layout.entry, toolchain.executor().store().take(file.bytes)}};
        const Strings command =
            Placeholders{language, tool, layout, std::nullopt}.fill(language.notebook.compile, "../source/");
        const Compiled compiled = compile(
            toolchain.executor(), {language, tool, command, files, support_files(language.notebook.files)},
            key_of("cells", files, command, tool.identity));
        if (!compiled.succeeded || compiled.products.size() != 1)
            throw HostError("the notebook's cells could not be read: " + compiled.exceeded_limit +
                            excerpt(compiled.messages, 6));
        file.bytes = compiled.products[0].blob.read();
        for (const std::string_view line : split(compiled.messages, '\n')) {
            if (const auto match = left_out.find(line))
                cleaned.warnings.add_line(
                    tr("code cell {1} was left out for a syntax error on its line {2}: {3}", match->at(1),
                       match->at(2), printable_line(match->at(3))));
        }
    }
    cleaned.sources = std::move(sources);
    return cleaned;
}

}  // namespace judge::toolchain
