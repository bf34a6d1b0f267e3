#include "judge/engine/task_types/suite/suite_files.hpp"

#include <algorithm>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/engine/harness/library.hpp"
#include "judge/engine/harness/names.hpp"
#include "judge/engine/task_types/suite/references.hpp"
#include "judge/engine/task_types/suite/unity.hpp"
#include "judge/problem/model/source_tokens.hpp"

namespace judge::task_types {
namespace {

using harness::has_headers;
using harness::Syntax;
using toolchain::SourceFile;

constexpr Bytes max_data_size = 256_MiB;

SourceFile read_source(const std::string& path, std::string name) {
    const std::string bytes = os::read_user_file(path, toolchain::max_source_size);
    return {std::move(name), decode_text(bytes).value_or(bytes)};
}

/// Whether a header has no function with any statement in it, and so cannot be a solution.
bool only_declares(const SourceFile& header, const Language& language) {
    return os::extension_of(header.name).starts_with(".h") &&
           std::ranges::none_of(
               harness::outline_of(header.bytes, language), [&](const harness::Declaration& one) {
                   return one.body != 0 &&
                          tokenize(std::string_view(header.bytes).substr(one.body, one.end - one.body),
                                   language)
                                  .size() > 2;
               });
}

class Gatherer {
public:
    Gatherer(formats::Reader& reader, const formats::Node& root, const Problem& problem, Suite& suite)
        : reader_(reader), root_(root), problem_(problem), suite_(suite) {}

    void run() {
        read_listed();
        if (suite_.framework == nullptr) return;
        syntax_ = suite_.framework->syntax;
        language_ = &harness::language_with(problem_, syntax_);
        read_stated_names();
        if (suite_.framework->name == "unity") suite_.framework_files = find_unity(suite_);
        if (suite_.framework->name == "unity" && suite_.tests.size() > 1)
            return reader_.error(root_.find("suite")->location,
                                 "each of Unity's test files is a program of its own",
                                 "make a problem of each");
        for (const SourceFile& file : suite_.tests) {
            const bool is_own_stub = suite_.framework->name == "doctest" &&
                                     os::extension_of(file.name) == ".py" &&
                                     !harness::names_defined(file.bytes, *language_).empty();
            subjects_.push_back(is_own_stub || subject_of(file.name).empty()
                                    ? (suite_.framework->name == "doctest" ? os::stem_of(file.name) : "")
                                    : subject_of(file.name));
            if (is_own_stub && stated_.empty())
                add_dependency({subjects_.back(), true, {}, false, suite_.location_of(file.name, 0)});
            if (syntax_ == Syntax::python)
                bring(os::resolve(os::parent_of(path_of(file.name)), "conftest.py"),
                      suite_.framework->name == "pytest");
        }
        for (const SourceFile& file : harness::SourceFiles(suite_.sources())) follow(file);
        for (const std::string& name : stated_) {
            const auto is_it = [&](const Dependency& one) {
                return stem_of(one, syntax_) == os::stem_of(name);
            };
            if (std::ranges::none_of(suite_.dependencies, is_it) && root_.find("submit") != nullptr)
                add_dependency({has_headers(syntax_) ? name : os::stem_of(name), true});
        }
        if (suite_.framework->name == "doctest" && !subjects_[0].empty() && suite_.dependencies.empty())
            add_dependency({is_identifier(subjects_[0]) ? subjects_[0] : "solution", true});
        if (suite_.framework->name != "doctest") bring_data();
    }

private:
    std::string path_of(const std::string& name) const { return os::resolve(suite_.folder, name); }
    /// Empty for what lies outside the suite's folder.
    std::string name_of(const std::string& path) const {
        const std::string real = os::real_path(os::parent_of(path)) + "/" + os::name_of(path);
        const std::string top = os::real_path(suite_.folder);
        return os::is_within(real, top) ? real.substr(top.size() + (top == "/" ? 0 : 1)) : "";
    }

    void read_listed() {
        Strings paths;
        for (const formats::Node& item : formats::Reader::list(root_.find("suite"))) {
            if (const auto path = reader_.path(&item))
                paths.push_back(path->ends_with('/') ? path->substr(0, path->size() - 1) : *path);
        }
        if (paths.empty()) return;
        suite_.folder = paths.size() == 1 && os::is_folder(paths[0]) &&
                                os::is_within(os::real_path(problem_.path), os::real_path(paths[0]))
                            ? paths[0]
                            : os::parent_of(paths[0]);
        for (const std::string& path : paths) {
            while (!os::is_within(os::real_path(os::parent_of(path)) + "/" + os::name_of(path),
                                  os::real_path(suite_.folder)) &&
                   paths.size() > 1)
                suite_.folder = os::parent_of(os::real_path(suite_.folder));
        }
        for (const std::string& path : paths) {
            const harness::SourceFiles tests = test_files_at(path, *problem_.languages);
            for (const SourceFile& file : tests)
                add_tests({name_of(os::is_folder(path) ? path + "/" + file.name : path), file.bytes});
            if (os::is_folder(path)) listed_folders_.push_back(path);
            if (!os::is_folder(path) && tests.empty()) bring(path, true);
        }
        if (suite_.framework == nullptr)
            reader_.error(root_.find("suite")->location, "this suite holds no tests",
                          "name a file for pytest, unittest, doctest, JUnit, GoogleTest, Catch2 or Unity");
    }

    void add_tests(const SourceFile& file) {
        const Framework* own = framework_of(file, *problem_.languages);
        if (os::name_of(file.name) == "conftest.py") return suite_.helpers.push_back(file);
        if (suite_.framework != nullptr &&
            (own->syntax != suite_.framework->syntax ||
             (own != suite_.framework &&
              (has_headers(own->syntax) || own->name == "doctest" || suite_.framework->name == "doctest"))))
            return reader_.error({path_of(file.name)},
                                 "this is for " + std::string(own->title) + ", and " + suite_.tests[0].name +
                                     " for " + std::string(suite_.framework->title),
                                 "make a problem of each");
        // pytest runs unittest's tests too, and JUnit 5 those of 4.
        if (suite_.framework == nullptr || own < suite_.framework) suite_.framework = own;
        if (!contains(suite_.tests, file.name, &SourceFile::name)) suite_.tests.push_back(file);
    }

    /// Those of `submit`, or else of the reference's files.
    void read_stated_names() {
        stated_ = reader_.texts(root_.find("submit"));
        for (const IncludedFiles& included : problem_.included_files) {
            for (const std::string& path : included.paths) {
                for (const SourceFile& file : toolchain::read_files(path))
                    given_.push_back(os::stem_of(file.name));
            }
        }
        if (!stated_.empty() || !problem_.reference) return;
        for (const SourceFile& file : toolchain::read_files(problem_.reference->path))
            reference_stems_.push_back(os::stem_of(file.name));
    }

    bool is_brought(const std::string& name) const {
        return contains(suite_.tests, name, &SourceFile::name) ||
               contains(suite_.helpers, name, &SourceFile::name) ||
               contains(suite_.data, name, &SourceFile::name);
    }

    bool is_code(const std::string& path) const {
        const auto has_it = [&](const Language& language) {
            return contains(language.extensions, os::extension_of(path)) ||
                   (!language.is_interpreted && contains(language.companions, os::extension_of(path)));
        };
        return std::ranges::any_of(*problem_.languages, has_it);
    }

    void bring(const std::string& path, bool is_wanted) {
        // What Maven puts on the class path may lie outside the suite's folder.
        const std::size_t resources = path.rfind("src/test/resources/");
        const std::string name =
            resources != path.npos && name_of(path).empty() ? path.substr(resources) : name_of(path);
        if (!is_wanted || name.empty() || !os::is_plain_file(path) || is_brought(name)) return;
        if (is_code(path)) return suite_.helpers.push_back(read_source(path, name));
        data_size_.count +=
            suite_.data.emplace_back(SourceFile{name, os::read_user_file(path, max_data_size)}).bytes.size();
        if (data_size_ > max_data_size)
            throw UserError({path}, "the suite's data come to more than " + to_string(max_data_size),
                            "use smaller files");
    }

    void add_dependency(Dependency dependency) {
        if (!contains(suite_.dependencies, dependency.name, &Dependency::name))
            suite_.dependencies.push_back(std::move(dependency));
    }

    std::string find_beside(const SourceFile& file, const Strings& paths) const {
        for (const std::string& folder : {os::parent_of(path_of(file.name)), suite_.folder}) {
            for (const std::string& path : paths) {
                if (os::is_plain_file(os::resolve(folder, path))) return os::resolve(folder, path);
            }
        }
        return "";
    }

    std::vector<Reference> references_in(const SourceFile& file) const {
        if (syntax_ == Syntax::java) return java_references(file, *language_);
        if (has_headers(syntax_)) return cpp_references(file);
        // Of a file of doctests, only the examples are run.
        SourceFile examples{file.name};
        for (const std::string_view line : split(file.bytes, '\n'))
            examples.bytes.append(contains(line, ">>> ") ? line : "") += '\n';
        return python_references(
            suite_.framework->name == "doctest" && contains(suite_.tests, file.name, &SourceFile::name)
                ? examples
                : file,
            subjects_[0]);
    }

    bool is_under_test(const std::string& stem) const {
        const auto is_it = [&](const std::string& name) { return are_alike(os::stem_of(name), stem); };
        return stated_.empty() ? std::ranges::any_of(subjects_, is_it) || contains(reference_stems_, stem)
                               : std::ranges::any_of(stated_, is_it);
    }

    /// Whether a file beside the suite is sure not to be a part of a solution. `references` are its
    /// neighbours in the file that names it.
    bool is_helper(const std::string& path, const SourceFile& file,
                   const std::vector<Reference>& references) const {
        static const Regex word(
            R"((?:\A|[-_.]|(?<=[a-z])(?=[A-Z]))(?i:tests?|helpers?|fixtures?|data|mocks?|fakes?|cases)(?:\z|[-_.A-Z]))");
        static const Regex weak_word(R"((?i:utils?|common|support)\z)");
        const std::string stem = os::stem_of(path);
        if (!stated_.empty() || word.find(stem) || harness::uses_framework(read_source(path, "")))
            return true;
        bool is_known = false;
        for (const Reference& other : references) {
            const std::string subject = stem_of({other.name}, syntax_);
            if (!is_under_test(subject)) continue;
            is_known = true;
            // Beside a copy of the code under test, it may be the rest of that.
            const std::string copy = find_beside(file, other.paths);
            if (!copy.empty() && !(weak_word.find(stem) && !contains(read_source(copy, "").bytes, stem)))
                return false;
        }
        return is_known;
    }

    void follow(const SourceFile& file) {
        if (!followed_.insert(file.name).second) return;
        const std::vector<Reference> references = references_in(file);
        for (const Reference& reference : references) {
            Dependency dependency{
                reference.name, false, {}, false, suite_.location_of(file.name, reference.line)};
            const std::string stem = stem_of(dependency, syntax_);
            const std::string path = find_beside(file, reference.paths);
            const std::string top = reference.name.substr(0, reference.name.find('.'));
            dependency.is_certain = is_under_test(stem) || (syntax_ == Syntax::python && is_under_test(top));
            dependency.has_copy = !path.empty();
            const bool is_own = dependency.has_copy && is_brought(name_of(path)) &&
                                !(dependency.is_certain && suite_.framework->name == "doctest");
            if (is_own || contains(given_, stem) ||
                (reference.is_likely_library && !dependency.is_certain && path.empty()))
                continue;
            // Maven and Gradle keep nothing that is tested there. A teacher might, but then beside its test.
            const bool is_with_tests =
                dependency.has_copy && contains(os::real_path(path), "/src/test/java/") &&
                (!dependency.is_certain ||
                 !os::is_plain_file(os::parent_of(path_of(file.name)) + "/" + os::name_of(path)));
            if (dependency.has_copy && !name_of(path).empty() &&
                (is_with_tests || (!dependency.is_certain && is_helper(path, file, references)))) {
                bring_helper(path);
                continue;
            }
            if (dependency.has_copy && has_headers(syntax_) &&
                only_declares(read_source(path, path), *language_))
                dependency.interface = read_source(path, os::name_of(path));
            add_dependency(dependency);
        }
    }

    void bring_helper(const std::string& path) {
        Strings paths{path};
        if (syntax_ == Syntax::python && os::parent_of(name_of(path)) != ".")
            paths.push_back(os::parent_of(path) + "/__init__.py");
        for (const std::string& extension : has_headers(syntax_) ? language_->extensions : Strings())
            paths.push_back(os::parent_of(path) + "/" + os::stem_of(path) + extension);
        for (const std::string& one : paths) {
            const std::size_t known = suite_.helpers.size();
            bring(one, true);
            if (suite_.helpers.size() > known) follow(SourceFile(suite_.helpers.back()));
        }
    }

    void bring_folder(const std::string& folder) {
        for (const std::string& name :
             os::user_files_below(folder, toolchain::max_source_files, toolchain::is_clutter)) {
            const bool is_problems = os::real_path(folder + "/" + name) == os::real_path(problem_.path);
            const bool is_product =
                contains(split_words(".class .pyc .o .zip .jar .ipynb"), os::extension_of(name));
            bring(folder + "/" + name, !is_code(name) && !is_problems && !is_product);
        }
    }

    /// The folders that were listed, and what a string in the suite names: `cases.txt`, `case{n}.txt` or
    /// `data/`.
    void bring_data() {
        for (const std::string& folder : listed_folders_) bring_folder(folder);
        std::string strings;
        std::set<std::string> folders{suite_.folder};
        for (const SourceFile& file : suite_.sources()) {
            const std::string path = path_of(file.name);
            folders.insert(os::parent_of(path));
            if (const std::size_t at = path.rfind("src/test/java/"); at != path.npos)
                folders.insert(path.substr(0, at) + "src/test/resources");
            for (const SourceToken& token : tokenize(file.bytes, *language_)) {
                if (token.kind == SourceToken::Kind::string && token.text.size() < 300)
                    strings += replace_all(replace_all(token.text, "'", "/"), "\"", "/");
            }
        }
        static const Regex numbered(R"(\A(\D{3,})\d+(\.\w+)\z)");
        for (const std::string& folder : folders) {
            for (const std::string& name : os::names_in(folder)) {
                const auto series = numbered.find(name);
                const bool is_named = contains(strings, "/" + name + "/") ||
                                      (series && contains(strings, "/" + std::string(series->at(1))) &&
                                       contains(strings, std::string(series->at(2)) + "/"));
                if (!is_named || name.starts_with('.') || is_code(name)) continue;
                os::is_folder(folder + "/" + name) ? bring_folder(folder + "/" + name)
                                                   : bring(folder + "/" + name, true);
            }
        }
    }

    formats::Reader& reader_;
    const formats::Node& root_;
    const Problem& problem_;
    Suite& suite_;
    Syntax syntax_ = Syntax::other;
    const Language* language_ = nullptr;
    Strings listed_folders_;
    Strings subjects_;
    Strings stated_;
    Strings reference_stems_;
    Strings given_;
    std::set<std::string> followed_;
    Bytes data_size_;
};

}  // namespace

harness::SourceFiles test_files_at(const std::string& path, const Languages& languages) {
    const bool is_folder = os::is_folder(path);
    harness::SourceFiles files;
    harness::SourceFiles doctests;
    for (const std::string& name :
         is_folder ? os::user_files_below(path, toolchain::max_source_files, toolchain::is_clutter)
                   : Strings{os::name_of(path)}) {
        const bool may_hold_tests =
            language_of_extension(languages, os::extension_of(name)) != nullptr ||
            (!is_folder && contains(split_words(".txt .rst .md .doctest"), os::extension_of(name)));
        SourceFile file =
            may_hold_tests ? read_source(is_folder ? path + "/" + name : path, name) : SourceFile();
        if (const Framework* framework = framework_of(file, languages))
            (framework->name == "doctest" ? doctests : files).push_back(std::move(file));
    }
    // Beside other tests, a file with doctests is more likely a solution.
    return files.empty() ? doctests : files;
}

void gather_suite(formats::Reader& reader, const formats::Node& root, const Problem& problem, Suite& suite) {
    Gatherer(reader, root, problem, suite).run();
}

std::string stem_of(const Dependency& dependency, Syntax syntax) {
    return has_headers(syntax) ? os::stem_of(dependency.name)
                               : dependency.name.substr(dependency.name.rfind('.') + 1);
}

}  // namespace judge::task_types
