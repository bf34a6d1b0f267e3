#include "judge/engine/toolchain/compiler_messages.hpp"

#include <algorithm>

#include "judge/common/base/regex.hpp"
#include "judge/engine/toolchain/imports.hpp"

namespace judge::toolchain {
namespace {

constexpr std::size_t max_warning_lines = 60;
constexpr std::size_t max_warning_lines_among_errors = 20;

const std::string source_folder = R"((?:(?:\.\./support/)?\.\./source/|(?:/[^/\s]++){0,32}/box/source/))";

std::string without_space(std::string_view line) {
    std::string text(line);
    std::erase_if(text, is_space);
    return text;
}

/// What a line quotes, less the line number that some compilers put before it.
std::string quoted_by(std::string_view line) {
    static const Regex gutter(R"(\A\h*\d*\h\|)");
    const auto match = gutter.find(line);
    return without_space(line.substr(match ? match->front().size() : 0));
}

void append(Strings& lines, const Strings& more) { lines.insert(lines.end(), more.begin(), more.end()); }

}  // namespace

CompilerMessages::CompilerMessages(std::string_view raw, const Sources& sources, const Layout& layout,
                                   const std::vector<SourceFile>& shims) {
    if (raw.empty()) return;
    for (const SourceFile& file : shims) files_[file.name] = {Owner::shim, file.name};
    // A layout renames files, and keeps their order and their bytes.
    auto source = sources.files.begin();
    for (const SourceFile& file : layout.files) {
        source = std::ranges::find(source, sources.files.end(), file.bytes, &SourceFile::bytes);
        const std::string& name = source == sources.files.end() ? file.name : (source++)->name;
        files_[file.name] = {contains(sources.included, name) ? Owner::problem : Owner::submission, name};
    }
    for (const bool is_hidden : {true, false}) {
        for (const SourceFile& file : sources.files) {
            if (sources.included.empty() || contains(sources.included, file.name) != is_hidden) continue;
            for (const std::string_view line : split(file.bytes, '\n')) {
                if (is_hidden && !trim(line).empty()) hidden_lines_.insert(without_space(line));
                if (!is_hidden) hidden_lines_.erase(without_space(line));
            }
        }
    }

    static const Regex located(R"(\A(\S.*?)(?::\d+(?::\d+)?:|\(\d+(?:,\d+)?\):?) +(.*))");
    static const Regex context(
        R"(\A(?|(?:In file included| +) from (.+?):\d+(?::\d+)?[,:]\z|(\S.*?): (?:In|At) .*:\z|In \w.*,\z()| +inlined from .* at (.+?):\d+))");
    static const Regex severity(R"(\A(?:(\w*[Ww]arning)|((?:fatal )?[Ee]rror|Fatal)|(note|help))\b)");
    static const Regex rust_place(R"(\A +--> (.+):\d+:\d+\z)");
    static const Regex quotation(R"(\A(?:\s|\d+ \||\.\.\.|\z))");
    const std::vector<std::string_view> lines = split(raw, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = lines[i];
        const std::string_view next = i + 1 < lines.size() ? lines[i + 1] : "";
        if (const auto match = context.find(line)) {
            add({Kind::context, file_at(match->at(1)).owner, {with_known_names(line)}});
        } else if (!diagnostics_.empty() && (quotation.find(line) || trim(next) == "^")) {
            diagnostics_.back().back().lines.push_back(with_known_names(line));
        } else {
            const auto place = rust_place.find(next) ? rust_place.find(next) : located.find(line);
            const auto word = severity.find(place && place->size() > 2 ? place->at(2) : line);
            const Kind kind = !word ? (place && contains(line, "required ") ? Kind::context : Kind::other)
                              : !word->at(1).empty() ? Kind::warning
                              : !word->at(2).empty() ? Kind::error
                                                     : Kind::note;
            add({kind, place ? file_at(place->at(1)).owner : Owner::nobody, {with_known_names(line)}});
        }
    }
}

void CompilerMessages::add(Part part) {
    const bool is_begun = !diagnostics_.empty() && diagnostics_.back().back().kind == Kind::context;
    if (diagnostics_.empty() || (!is_begun && part.kind != Kind::note)) diagnostics_.emplace_back();
    Diagnostic& diagnostic = diagnostics_.back();
    const bool is_late_note =
        part.kind == Kind::note && diagnostics_.size() > 1 && main_part(diagnostic).kind == Kind::context;
    diagnostic.push_back(std::move(part));
    if (!is_late_note) return;
    // The context was a note's, which belongs to the diagnostic before.
    Diagnostic& earlier = diagnostics_[diagnostics_.size() - 2];
    earlier.insert(earlier.end(), diagnostic.begin(), diagnostic.end());
    diagnostics_.pop_back();
}

CompilerMessages::File CompilerMessages::file_at(std::string_view path) const {
    static const Regex in_source("\\A" + source_folder + "(.*)");
    const auto match = in_source.find(path);
    const std::string name = path_from("", match ? match->at(1) : path);
    if (const auto known = files_.find(name); known != files_.end()) return known->second;
    const bool is_driver = path.starts_with("../support/") && !contains(path, "/kit/");
    return {is_driver ? Owner::driver : Owner::nobody, std::string(match ? match->at(1) : path)};
}

std::string CompilerMessages::with_known_names(std::string_view line) const {
    static const Regex path("(" + source_folder + R"((?:[^:"]*?(?=[:"]|\(\d+[,)])|\S*)))");
    std::string text;
    const char* copied = line.data();
    for (const std::string_view found : path.captures(line)) {
        text.append(copied, found.data()) += file_at(found).shown_name;
        copied = found.data() + found.size();
    }
    return text.append(copied, line.data() + line.size());
}

const CompilerMessages::Part& CompilerMessages::main_part(const Diagnostic& diagnostic) {
    const auto is_main = [](const Part& part) { return part.kind != Kind::context; };
    const auto found = std::ranges::find_if(diagnostic, is_main);
    return found != diagnostic.end() ? *found : diagnostic.back();
}

Strings CompilerMessages::lines_of(const Diagnostic& diagnostic) const {
    const Part& main = main_part(diagnostic);
    Strings lines;
    for (const Part& part : diagnostic) {
        const bool is_hidden = part.owner != Owner::submission && part.owner != Owner::nobody;
        const bool is_needed = &part == &main || (part.owner == Owner::problem && part.kind == Kind::note);
        if (main.kind == Kind::warning ? part.owner != Owner::submission : is_hidden && !is_needed) continue;
        lines.push_back(part.lines[0]);
        for (std::size_t i = 1; i < part.lines.size() && !is_hidden; ++i) {
            if (!hidden_lines_.contains(quoted_by(part.lines[i]))) lines.push_back(part.lines[i]);
        }
    }
    return lines;
}

std::string CompilerMessages::warnings() const {
    Strings lines;
    for (const Diagnostic& diagnostic : diagnostics_) {
        const Part& main = main_part(diagnostic);
        if (main.kind == Kind::warning && main.owner == Owner::submission && lines.size() < max_warning_lines)
            append(lines, lines_of(diagnostic));
    }
    return std::string(trim_end(join(lines, "\n")));
}

std::string CompilerMessages::for_failure() const {
    Strings lines;
    std::size_t warning_lines = 0;
    for (const Diagnostic& diagnostic : diagnostics_) {
        const Part& main = main_part(diagnostic);
        const Strings own = lines_of(diagnostic);
        if (main.kind == Kind::warning) {
            if (main.owner != Owner::submission || warning_lines >= max_warning_lines_among_errors) continue;
            warning_lines += own.size();
        }
        append(lines, own);
    }
    return join(lines, "\n");
}

bool CompilerMessages::blames_driver() const {
    const auto is_in_driver = [](const Part& part) {
        return part.owner == Owner::driver && !contains(part.lines[0], " from ../support/") &&
               !contains(part.lines[0], "visual_c.h");
    };
    return std::ranges::any_of(diagnostics_, [&](const Diagnostic& diagnostic) {
        return main_part(diagnostic).kind != Kind::warning && std::ranges::any_of(diagnostic, is_in_driver);
    });
}

}  // namespace judge::toolchain
