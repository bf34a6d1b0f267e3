#include "judge/problem/statement/files.hpp"

#include <set>

#include "judge/common/base/encoding.hpp"
#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/statement/latex_scanner.hpp"
#include "judge/problem/statement/render.hpp"

namespace judge::statement {
namespace {

constexpr std::size_t max_pictures = 1000;
constexpr std::size_t max_faults = 20;

class StatementReader {
public:
    StatementReader(const Problem& problem, const Statement& statement)
        : problem_(problem),
          statement_(statement),
          format_(statement.html ? ".html" : os::extension_of(statement.path)),
          folder_(os::real_path(os::parent_of(statement.path))) {}

    StatementFiles read() {
        files_.format = format_;
        if (format_ == ".pdf") return files_;
        files_.text = statement_.html ? *statement_.html : text_of(statement_.path);
        if (format_ == ".tex") files_.text = resolved(files_.text, 0);
        std::set<std::pair<std::string, Use>> seen;
        render(format_, files_.text, statement_.language, [&](const std::string& name, Use use) {
            if (seen.emplace(name, use).second && files_.diagnostics.size() < max_faults)
                add_picture(name, use);
            return "";
        });
        return std::move(files_);
    }

private:
    std::string text_of(const std::string& path) {
        const std::string bytes = os::read_user_file(path, max_file_size);
        const std::string text = problem_.with_constants(decode_text(bytes).value_or(""));
        read_.count += text.size();
        if (read_ > max_file_size)
            throw UserError({statement_.path},
                            "this statement comes to more than " + to_string(max_file_size), "shorten it");
        return format_ == ".tex" ? problem_.with_constants(text, "\\constant{", "}") : text;
    }

    bool is_available(const std::string& name) const {
        const std::string path = os::resolve(folder_, name);
        return os::is_plain_file(path) && os::is_within(os::real_path(path), os::parent_of(folder_));
    }

    /// Puts in what only the folder can tell: the text of each `\input`, and each picture's whole name.
    std::string resolved(std::string_view text, int depth) {
        std::string done;
        const std::string plain = without_comments(text);
        for (LatexScanner in(plain); !in.at_end();) {
            done += in.take(in.rest().find('\\'));
            const std::string_view start = in.rest();
            const std::string_view command = in.skip("\\") ? in.command() : "";
            if (command == "graphicspath") {
                for (LatexScanner list(in.argument()); !list.at_end() && picture_folders_.size() < 10;)
                    picture_folders_.emplace_back(list.argument());
            } else if (command == "includegraphics" || command == "illustration") {
                command == "illustration" ? in.argument() : in.option();
                if (in.rest().starts_with('{')) {
                    done += start.substr(0, start.size() - in.rest().size());
                    done += "{" + full_name(std::string(trim(in.argument()))) + "}";
                    continue;
                }
            } else if (command == "input" && depth < 3) {
                std::string name(trim(in.argument()));
                if (!name.ends_with(".tex")) name += ".tex";
                if (is_available(name) && ++inputs_ <= 100) {
                    done += resolved(text_of(os::resolve(folder_, name)), depth + 1);
                    continue;
                }
            }
            done += start.substr(0, start.size() - in.rest().size());
        }
        return done;
    }

    std::string full_name(const std::string& name) const {
        for (const std::string& folder : picture_folders_) {
            for (const char* ending : {"", ".png", ".jpg", ".jpeg", ".svg", ".pdf", ".eps"}) {
                if (is_available(folder + name + ending)) return folder + name + ending;
            }
        }
        return name;
    }

    void add_picture(const std::string& name, Use use) {
        static const auto kinds = split_words(".png .jpg .jpeg .gif .svg .webp");
        const std::string kind = os::extension_of(name);
        const bool is_picture = contains(kinds, kind) || (kind == ".pdf" && format_ == ".tex");
        if (is_picture && is_available(name)) {
            if (files_.pictures.size() == max_pictures)
                throw UserError({statement_.path},
                                "this statement has more than " + counted(max_pictures, "picture"),
                                "use fewer");
            if (!contains(files_.pictures, name, &Attachment::name))
                files_.pictures.push_back({name, os::resolve(folder_, name)});
            return;
        }
        if (use == Use::link) return;
        const bool names_a_file = !contains(name, ":") && (format_ != ".tex" || !contains(name, "\\"));
        if (names_a_file && !statement_.html && !is_available(format_ == ".tex" ? full_name(name) : name)) {
            files_.diagnostics.push_back({{statement_.path},
                                          "the picture " + in_quotes(name, 200) + " is missing",
                                          "put it beside the statement, and check the case of its name"});
        } else {
            files_.diagnostics.push_back({{statement_.path},
                                          "the picture " + in_quotes(name, 200) + " cannot be shown",
                                          "save it beside the statement as PNG, JPEG, GIF, SVG or WebP",
                                          Severity::warning});
        }
    }

    const Problem& problem_;
    const Statement& statement_;
    const std::string format_;
    const std::string folder_;
    Strings picture_folders_{""};
    Bytes read_;
    int inputs_ = 0;
    StatementFiles files_;
};

}  // namespace

StatementFiles read_statement(const Problem& problem, const Statement& statement) {
    return StatementReader(problem, statement).read();
}

}  // namespace judge::statement
