#include <algorithm>
#include <map>
#include <set>

#include "judge/base/pattern.hpp"
#include "judge/base/printable.hpp"
#include "judge/classroom/claims.hpp"
#include "judge/classroom/file_names.hpp"
#include "judge/os/archive.hpp"
#include "judge/os/paths.hpp"
#include "judge/toolchain/sources.hpp"

namespace judge::classroom {
namespace {

const Pattern& student_number() {
    static const Pattern number(R"((?<!\d)\d{6,12}(?!\d))");
    return number;
}

std::string without_separators_around(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of("_- ()[],"), text.size()));
    return std::string(text.substr(0, text.find_last_not_of("_- ()[],") + 1));
}

std::string attempt_in(const std::string& inner) {
    static const Pattern attempt(R"((?:\A|/)(?:attempt|submission|try|시도)[-_ ]?(\d+)(?:\.zip)?/)", true);
    const auto match = attempt.find(inner);
    return match ? std::string(match->at(1)) : "";
}

/// `{id}_{name}_{problem}.*` as a regular expression for whole steps of a path.
Pattern compile_names(const Assignment& assignment) {
    std::string expression;
    for (const char c : assignment.names)
        expression += c == '*' ? "[^/]*?"
                      : is_word_character(c) || c == '{' || c == '}' || static_cast<signed char>(c) < 0
                          ? std::string{c}
                          : std::string{'\\', c};
    for (const std::string field : {"id", "name", "problem", "attempt"}) {
        expression = replace_all(expression, "{" + field + "}",
                                 "(?<" + field + (field == "attempt" ? ">\\d+)" : ">[^/]+?)"));
    }
    const bool names_somebody = contains(assignment.names, "{id}") || contains(assignment.names, "{name}");
    try {
        if (!names_somebody || contains(expression, "{")) throw std::invalid_argument("");
        return Pattern(R"(\A(?:.*?/)??)" + expression + R"((?:\.[a-z0-9+]+)?(?:/(?<rest>.*))?\z)", true);
    } catch (const std::invalid_argument&) {
        throw Mistake({assignment.path},
                      "the pattern of names " + in_quotes(assignment.names) + " cannot be used",
                      "use {id} or {name}, and if you like {problem}, {attempt} and *, each field once");
    }
}

Claim claim_by_pattern(const Pattern& names, const std::string& path) {
    const auto match = names.find(path);
    if (!match) return {};
    const auto field = [&](const std::string& name) {
        return names.group_named(name) ? std::string(match->at(*names.group_named(name))) : "";
    };
    const std::string own_path = field("rest").empty() ? os::name_of(path) : field("rest");
    return {.owners = {{field("id").empty() ? field("name") : field("id"), field("name")}},
            .inner = field("problem").empty() ? own_path : field("problem") + "/" + own_path,
            .attempt = field("attempt").empty() ? attempt_in(own_path) : field("attempt")};
}

class PlainLayout {
public:
    PlainLayout(const Assignment& assignment, const Languages& languages, const Roster* roster)
        : assignment_(assignment), languages_(languages), roster_(roster) {}

    Claims read(const Download& download) {
        std::vector<std::string_view> paths;
        for (const DownloadedFile& file : download.files()) {
            if (file.kind != DownloadedFile::Kind::clutter && !os::escapes(file.path))
                paths.emplace_back(file.path);
        }
        const std::string wrapper = wrapper_of(paths);
        Claims claims;
        for (const DownloadedFile& file : download.files()) {
            const bool is_inside = file.path.starts_with(wrapper) &&
                                   file.kind != DownloadedFile::Kind::clutter && !os::escapes(file.path);
            claims.push_back(is_inside ? claim_of(file.path.substr(wrapper.size()),
                                                  file.kind == DownloadedFile::Kind::refused)
                                       : Claim());
        }
        for (Claim& claim : claims) {
            if (!claim.owners.empty()) claim.owners[0] = person_of(claim);
        }
        return claims;
    }

private:
    bool names_a_student(const std::string& step) const {
        return roster_ != nullptr ? !roster_->find_in(bare_name(step)).empty()
                                  : student_number().find(step).has_value();
    }

    /// Whether this is what one student's folder would hold, rather than a student.
    bool is_own_work(const std::string& step) const {
        const std::string name = lower_case(bare_name(step));
        return !names_a_student(step) &&
               (contains(split_words("main solution src index"), name) || !attempt_in(step + "/").empty() ||
                (!tasks_named_by(assignment_, step).empty() && owner_in_file_name(step) == bare_name(step)));
    }

    /// The folders that hold everything, such as `week3/`, unless they are the one student's own.
    std::string wrapper_of(const std::vector<std::string_view>& paths) const {
        std::string wrapper;
        while (true) {
            std::set<std::string> tops;
            std::set<std::string> children;
            for (const std::string_view path : paths) {
                const auto steps = path.starts_with(wrapper) ? split(path.substr(wrapper.size()), '/')
                                                             : std::vector<std::string_view>();
                if (steps.size() > 1) children.emplace(steps[1]);
                if (steps.size() > 1 || (steps.size() == 1 && is_source(std::string(steps[0]))))
                    tops.emplace(steps[0]);
            }
            if (tops.size() != 1 || children.empty()) return wrapper;
            const bool holds_students =
                children.size() > 1 && std::ranges::count_if(children, [&](const std::string& step) {
                                           return names_a_student(step) &&
                                                  !contains(step, bare_name(*tops.begin()));
                                       }) > 1;
            const bool is_student =
                names_a_student(*tops.begin()) ||
                std::ranges::any_of(children, [&](const std::string& step) { return is_own_work(step); });
            if (is_student && !holds_students) return wrapper;
            wrapper += *tops.begin() + "/";
        }
    }

    bool is_source(const std::string& name) const {
        return toolchain::language_by_name(languages_, name) != nullptr;
    }

    /// `kim_paper.cpp` and `paper_kim.cpp` are kim's. The longest part that names no problem is the owner.
    std::string owner_in_file_name(const std::string& name) const {
        std::string stem = bare_name(name);
        const auto names_task = [&](const std::string& part) {
            return !tasks_named_by(assignment_, part + name.substr(stem.size())).empty();
        };
        std::string owner;
        for (std::size_t at = stem.find_first_of("_- "); at != stem.npos;
             at = stem.find_first_of("_- ", at + 1)) {
            const std::string before = stem.substr(0, at);
            const std::string after = stem.substr(at + 1);
            const bool is_position = std::ranges::all_of(after, is_digit);
            if (!is_position && names_task(after) && !names_task(before)) owner = before;
            if (owner.empty() && assignment_.find_task(before) && !names_task(after)) owner = after;
        }
        return owner.empty() ? stem : owner;
    }

    Claim claim_of(const std::string& path, bool is_refused) {
        const auto views = split(path, '/');
        Strings steps(views.begin(), views.end());
        if (steps.empty()) return {};
        // A folder for each problem, or for each section, may stand above the students.
        std::size_t own = steps.size() > 1 && assignment_.find_task(steps[0]) ? 1 : 0;
        const auto first_student =
            std::ranges::find_if(steps, [&](const std::string& step) { return names_a_student(step); });
        if (first_student != steps.end() && roster_ != nullptr && own == 0 &&
            !student_number().find(steps[0]))
            own = first_student - steps.begin();
        const bool is_file = own + 1 == steps.size();
        const bool is_archive = os::is_archive_name(steps[own]);
        if (is_file && !is_source(steps[own]) && !names_a_student(steps[own]) && !(is_refused && is_archive))
            return {};
        const std::string label = is_file || is_archive ? owner_in_file_name(steps[own]) : steps[own];
        if (!is_file && !is_archive) steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(own));
        if (const auto number = student_number().find(label))
            before_numbers_[std::string(number->front())].emplace(label.data(), number->front().data());
        const std::string inner = join(steps, "/");
        return {.owners = {{.id = label, .name = is_file || is_archive ? "" : label}},
                .label = label,
                .inner = inner,
                .attempt = attempt_in(inner)};
    }

    /// A long number is the id, unless it follows different words in different names, as a date would.
    Person person_of(const Claim& claim) {
        static const Pattern korean_name(
            R"((?<![가-힣])(?!과제|숙제|실습|최종|문제|수정)[가-힣]{2,4}(?![가-힣]))");
        const auto number = student_number().find(claim.label);
        const std::string id(number ? number->front() : "");
        if (!number || (before_numbers_[id].size() > 1 && !before_numbers_[id].contains("")))
            return {claim.label, claim.label};
        const auto name = korean_name.find(claim.label);
        const bool is_folder = !claim.owners[0].name.empty();
        return {id, name        ? std::string(name->front())
                    : is_folder ? without_separators_around(replace_all(claim.label, id, ""))
                                : ""};
    }

    const Assignment& assignment_;
    const Languages& languages_;
    const Roster* roster_;
    std::map<std::string, std::set<std::string>> before_numbers_;
};

}  // namespace

Claims read_plain_names(const Download& download, const Assignment& assignment, const Languages& languages,
                        const Roster* roster) {
    if (assignment.names.empty()) return PlainLayout(assignment, languages, roster).read(download);
    const Pattern names = compile_names(assignment);
    Claims claims;
    for (const DownloadedFile& file : download.files()) claims.push_back(claim_by_pattern(names, file.path));
    return claims;
}

}  // namespace judge::classroom
