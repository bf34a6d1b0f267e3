#include "judge/engine/harness/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/harness/stand_ins.hpp"

namespace judge::harness {
namespace {

/// A template's error is told only at its first use, so each test may take a compile of its own.
constexpr int max_compiles = 100;
constexpr auto max_time_to_compile = std::chrono::minutes(5);
constexpr std::size_t max_undefined = 500;

/// The tests, less what has been found not to compile.
class Reduction {
public:
    explicit Reduction(const Assembly& assembly)
        : tests_(assembly.tests),
          own_names_(assembly.own_names),
          stub_(assembly.language.has_java_layout ? "throw " + assembly.driver_class + ".leftOut("
                                                  : "judge_left_out(") {
        for (const SourceFile& file : tests_) outlines_.push_back(outline_of(file.bytes, assembly.language));
    }

    /// A file and a declaration in it.
    using Place = std::pair<std::size_t, std::size_t>;

    /// The first error in each declaration, in the compiler's order.
    std::vector<std::pair<Place, TestError>> first_errors(const std::vector<PlacedError>& errors) const {
        std::vector<std::pair<Place, TestError>> firsts;
        std::set<Place> seen;
        for (const PlacedError& error : errors) {
            const std::size_t file =
                std::ranges::find(tests_, error.file, &SourceFile::name) - tests_.begin();
            if (file == tests_.size()) continue;
            const auto index = declaration_at(outlines_[file], tests_[file].bytes, error.line, error.column);
            const Place place{file, index.value_or(SIZE_MAX)};
            if (seen.insert(place).second)
                firsts.emplace_back(place, TestError{own_name(file), error.line, error.text});
        }
        return firsts;
    }

    /// False if nothing more can be left out for it.
    bool leave_out(const Place& place, const TestError& error) {
        if (place.second == SIZE_MAX) return false;
        const Declaration& one = outlines_[place.first][place.second];
        const bool is_needed = one.kind == Declaration::Kind::scope ||
                               one.kind == Declaration::Kind::directive ||
                               one.text_in(tests_[place.first].bytes).starts_with('#');
        const auto known = changes_.find(place);
        if (is_needed || (known != changes_.end() && known->second.is_removed)) return false;
        if (known != changes_.end()) return known->second.is_removed = true;
        const std::string_view head = one.text_in(tests_[place.first].bytes).substr(0, one.body - one.begin);
        const bool is_in_body =
            one.body != 0 && error.line >= one.first_line + std::ranges::count(head, '\n');
        changes_[place] = {!is_in_body, cause_of(error.text)};
        return true;
    }

    SourceFiles tests() const {
        SourceFiles files = tests_;
        std::vector<std::vector<Edit>> edits(files.size());
        for (const auto& [place, change] : changes_) {
            const Declaration& one = outlines_[place.first][place.second];
            const std::string call = stub_ + as_literal(change.cause);
            edits[place.first].push_back(change.is_removed ? Edit{one.begin, one.end}
                                                           : Edit{one.body, one.end, "{ " + call + "); }"});
        }
        for (std::size_t file = 0; file < files.size(); ++file)
            files[file].bytes = edited(files[file].bytes, edits[file]);
        return files;
    }

    std::vector<Removal> removals() const {
        std::vector<Removal> all;
        for (const auto& [place, change] : changes_) {
            const Declaration& one = outlines_[place.first][place.second];
            if (change.is_removed)
                all.push_back({own_name(place.first), one.first_line, one.last_line, change.cause});
        }
        return all;
    }

private:
    struct Change {
        bool is_removed = false;
        std::string cause;
    };

    std::string own_name(std::size_t file) const {
        const auto own = own_names_.find(tests_[file].name);
        return own != own_names_.end() ? own->second : tests_[file].name;
    }

    /// What fails only for want of something that was removed has the cause of that.
    std::string cause_of(const std::string& error) const {
        for (const auto& [place, change] : changes_) {
            Strings names = outlines_[place.first][place.second].names;
            std::ranges::sort(names);
            if (change.is_removed && !explain_missing_name(error, names, {}).empty()) return change.cause;
        }
        return error;
    }

    const SourceFiles tests_;
    const std::map<std::string, std::string> own_names_;
    const std::string stub_;
    std::vector<Outline> outlines_;
    std::map<Place, Change> changes_;
};

}  // namespace

toolchain::Build build_whole(toolchain::Toolchain& toolchain, const Assembly& assembly) {
    static const Regex of_library(
        R"(\A(?:(?:str|mem|stp)(?:n?(?:len|cpy|cat|cmp|casecmp|dup)|r?chr|str|c?spn|pbrk|move|set)|)"
        R"(is(?:alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit)|to(?:lower|upper)|)"
        R"(l?l?abs|fabs|pow|sqrt|cbrt|floor|ceil|round|trunc|exp|log\d*|sin|cos|tan|fmod|fmin|fmax|hypot|r?index|bzero)\z)");
    Language language = assembly.language;
    for (const SourceFile& file : has_headers(syntax_of(language)) ? assembly.submission : SourceFiles()) {
        // The compiler would work such a call out by itself, and never call the submission's function.
        for (const std::string& name : names_defined(file.bytes, language)) {
            if (of_library.find(name)) language.flags.push_back("-fno-builtin-" + name);
        }
    }
    toolchain::Sources sources{&language, assembly.submission};
    Strings identifiers;
    for (const SourceFile& file : assembly.submission)
        add_names(identifiers, names_mentioned(file.bytes, assembly.language));
    for (const SourceFiles* files : {&assembly.tests, &assembly.support}) {
        for (const SourceFile& file : *files)
            sources.included.push_back(sources.files.emplace_back(file).name);
    }
    toolchain::Layout layout = assembly.layout;
    layout.files = sources.files;
    return toolchain.build(sources, {.layout = std::move(layout),
                                     .has_driver = assembly.has_driver,
                                     .identifiers = std::move(identifiers)});
}

PartialBuild build_what_compiles(toolchain::Toolchain& toolchain, Assembly assembly) {
    static const Regex undefined_symbol(R"(undefined reference to .([\w.$]+)')");
    const Language plain = assembly.language;
    if (!plain.has_java_layout) assembly.language.flags.emplace_back("-Wl,--no-demangle");
    const auto deadline = std::chrono::steady_clock::now() + max_time_to_compile;
    PartialBuild partial{build_whole(toolchain, assembly)};
    if (partial.build.program) return partial;
    Reduction reduction(assembly);
    std::set<std::string> undefined;
    for (int compiles = 1; !partial.build.program; ++compiles) {
        if (compiles > max_compiles || std::chrono::steady_clock::now() > deadline)
            throw HostError("too many of the tests do not compile with this submission to tell which do");
        const std::vector<PlacedError> errors = errors_in(partial.build.raw_messages, assembly.tests);
        bool has_changed = false;
        for (const auto& [place, error] : reduction.first_errors(errors)) {
            if (compiles == 1) partial.errors.push_back(error);
            if (!errors[0].file.empty()) has_changed |= reduction.leave_out(place, error);
        }
        const std::size_t known = undefined.size();
        const std::vector<std::string_view> symbols = undefined_symbol.captures(partial.build.raw_messages);
        for (const std::string_view symbol : symbols) {
            for (SourceFiles* files : {&assembly.submission, &assembly.support})
                has_changed |= give_vtable(std::string(symbol), *files, assembly.language);
        }
        for (const std::string_view symbol :
             has_changed || plain.has_java_layout ? std::vector<std::string_view>() : symbols) {
            if (undefined.size() < max_undefined) undefined.emplace(symbol);
        }
        if (undefined.size() > known) {
            if (known == 0)
                assembly.layout.compiled.push_back(
                    assembly.support.emplace_back(SourceFile{".judge/undefined.c"}).name);
            assembly.support.back().bytes = stand_ins_for(undefined);
        } else if (!has_changed) {
            assembly.language = plain;  // so that the linker's words can be read
            if (contains(partial.build.raw_messages, "ld returned"))
                partial.build = build_whole(toolchain, assembly);
            return partial;
        }
        assembly.tests = reduction.tests();
        partial.build = build_whole(toolchain, assembly);
    }
    partial.removals = reduction.removals();
    return partial;
}

std::optional<TestError> fault_of_tests(toolchain::Toolchain& toolchain, const Assembly& alone,
                                        const std::vector<TestError>& seen) {
    // No missing name could cause these.
    static const Regex beyond_doubt(
        R"(No such file|^stray|^missing terminating|^unterminated|^#error|^macro .* (?:requires|passed)|^expected (?:',' or )?'[;}]'|)"
        R"(^expected (?:primary-)?expression before ';'|^(?:.{1,30} expected|illegal .*|unclosed .*|not a statement|reached end of file.*)$)");
    static const Regex in_library(
        R"(^cannot find symbol.*location: (?:class|interface|variable \w+ of type) (\w+))");
    const auto is_missing = [](const TestError& error) { return says_name_is_missing(error.text); };
    // In C a missing function is only a warning, and the errors that follow from it name nothing.
    const bool is_complete = syntax_of(alone.language) != Syntax::c && std::ranges::none_of(seen, is_missing);
    const auto is_of_tests = [&](std::string_view name) {
        return std::ranges::any_of(alone.tests, [&](const SourceFile& file) {
            return Regex(fmt::format(R"(\b(?:class|interface|enum|record)\s+{}\b)", name))
                .find(file.bytes)
                .has_value();
        });
    };
    const toolchain::Build build = build_whole(toolchain, alone);
    for (const auto& [place, error] :
         Reduction(alone).first_errors(errors_in(build.raw_messages, alone.tests))) {
        const auto owner = in_library.find(error.text);
        if (beyond_doubt.find(error.text) ||
            (contains(seen, error) && (is_complete || (owner && !is_of_tests(owner->at(1))))))
            return error;
    }
    return std::nullopt;
}

SourceFile driver_file(const std::string& name, const std::string& folder) {
    return {
        folder + os::name_of(name),
        std::string(bundled_text(contains(name, "/") ? "engine/" + name : "engine/harness/drivers/" + name))};
}

}  // namespace judge::harness
