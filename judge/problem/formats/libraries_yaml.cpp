#include "judge/problem/formats/libraries_yaml.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::formats {
namespace {

/// Languages of one family share their libraries.
enum class LibraryFamily { jars, modules, linked, none };

LibraryFamily family_of(const Language& language) {
    if (language.has_java_layout) return LibraryFamily::jars;
    if (contains(language.extensions, ".py")) return LibraryFamily::modules;
    return contains(language.program.compile, "{libraries}") ? LibraryFamily::linked : LibraryFamily::none;
}

/// For a name that stands under no language. It is `none` if that would take a guess.
LibraryFamily family_for(const std::string& name, const Problem& problem) {
    static const Regex linked(R"(\A-l|\.(?:a|o|so)\z)");
    if (os::extension_of(name) == ".jar") return LibraryFamily::jars;
    if (linked.find(name)) return LibraryFamily::linked;
    std::vector<LibraryFamily> families;
    for (const Language& language : *problem.languages) {
        if (problem.allows(language) && !contains(families, family_of(language)))
            families.push_back(family_of(language));
    }
    const Language* own = problem.reference ? language_of_extension(*problem.languages,
                                                                    os::extension_of(problem.reference->path))
                                            : nullptr;
    return families.size() == 1 ? families[0] : own != nullptr ? family_of(*own) : LibraryFamily::none;
}

class LibrariesReader {
public:
    LibrariesReader(Reader& reader, Problem& problem) : reader_(reader), problem_(problem) {}

    void read(const Node* list, const Language* language) {
        for (const Node& item : Reader::list(list)) {
            const Node* name = item.is_map() && reader_.is_section(&item, "name package")
                                   ? reader_.require(item, "name", "name: numpy")
                                   : &item;
            const auto text = reader_.text(name);
            if (!text) continue;
            const LibraryFamily family =
                language != nullptr ? family_of(*language) : family_for(*text, problem_);
            if (family == LibraryFamily::none) {
                reader_.error(item.location,
                              language != nullptr
                                  ? "only C, C++, Java and Python take libraries"
                                  : "cannot tell which language " + in_quotes(*text) + " is for",
                              "write it like {python: [numpy], c: [pthread]}");
            } else if (auto library = library_of(*name, family)) {
                library->package = reader_.text(item.find("package")).value_or(library->package);
                add(*library, family);
            }
        }
    }

    void add(const Library& library, LibraryFamily family) {
        auto languages = std::make_shared<Languages>(*problem_.languages);
        for (Language& language : *languages) {
            if (family_of(language) != family || contains(language.libraries, library.name, &Library::name))
                continue;
            language.libraries.push_back(library);
        }
        problem_.languages = std::move(languages);
    }

private:
    std::optional<Library> library_of(const Node& node, LibraryFamily family) {
        static const Regex file(R"(/|\.(?:a|o|so|jar)\z)");
        static const Regex plain(R"(\A\w[\w.+-]*\z)");
        static const Regex module(R"(\A[A-Za-z_]\w*(?:\.\w+)*\z)");
        const std::string name = node.text.starts_with("-l") ? node.text.substr(2) : node.text;
        const std::string installed = "/usr/share/java/" + (name.ends_with(".jar") ? name : name + ".jar");
        if (family == LibraryFamily::jars && !os::exists(os::resolve(reader_.folder(), name)) &&
            os::exists(installed))
            return Library{os::name_of(installed), os::real_path(installed), "", node.location};
        if (family == LibraryFamily::jars || (family == LibraryFamily::linked && file.find(name))) {
            const auto path = reader_.path(&node);
            if (path && (!os::is_plain_file(*path) || contains(os::real_path(*path), ":")))
                reader_.expected(node, "a library's file, with no colon in its path", "name each file");
            return path ? std::optional(Library{os::name_of(*path), os::real_path(*path), "", node.location})
                        : std::nullopt;
        }
        if (!(family == LibraryFamily::modules ? module : plain).find(name)) {
            reader_.expected(node, "the name of a library",
                             "write what follows 'import' or '-l', like sklearn or pthread");
            return std::nullopt;
        }
        const std::string top = replace_all(lower_case(name.substr(0, name.find('.'))), "_", "-");
        const bool comes_with_compiler =
            contains(split_words("m pthread rt dl util atomic gomp stdc++"), name);
        return Library{name, "",
                       family == LibraryFamily::modules ? "python3-" + top
                       : comes_with_compiler            ? ""
                                                        : "lib" + top + "-dev",
                       node.location};
    }

    Reader& reader_;
    Problem& problem_;
};

}  // namespace

void read_libraries(Reader& reader, const Node* node, Problem& problem) {
    const std::shared_ptr<const Languages> known = problem.languages;
    LibrariesReader libraries(reader, problem);
    if (node != nullptr && !node->is_map()) libraries.read(node, nullptr);
    for (const Node& entry : node != nullptr && node->is_map() ? node->items : std::vector<Node>()) {
        if (const Language* language = find_language(*known, entry.key)) {
            libraries.read(&entry, language);
        } else {
            reader.error(entry.key_location, "there is no language " + in_quotes(entry.key),
                         "name one that 'judge doctor' lists");
        }
    }
    for (const IncludedFiles& included : problem.included_files) {
        for (const std::string& path : included.paths) {
            for (const std::string& name :
                 os::is_folder(path) ? os::user_files_below(path, 20'000) : Strings{""}) {
                const std::string file = name.empty() ? path : os::resolve(path, name);
                if (os::extension_of(file) == ".jar")
                    libraries.add({os::name_of(file), os::real_path(file), "", included.location},
                                  LibraryFamily::jars);
            }
        }
    }
}

}  // namespace judge::formats
