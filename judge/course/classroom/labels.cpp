#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/course/classroom/file_names.hpp"
#include "judge/course/classroom/path_info.hpp"

namespace judge::classroom {
namespace {

bool may_be_a_date(const std::string& number) {
    static const Regex date(
        R"(\A(?:20)?[1-4]\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])(?:[0-2]\d[0-5]\d)?\z)");
    return date.find(number).has_value();
}

std::string korean_name_in(const std::string& label) {
    static const Regex name(
        R"((?<![가-힣])(?!과제|숙제|실습|최종|문제|수정|제출|분반)[가-힣]{2,4}(?![가-힣]))");
    const auto match = name.find(label);
    return match ? std::string(match->front()) : "";
}

std::string without_separators_around(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of("_- ()[],"), text.size()));
    return std::string(text.substr(0, text.find_last_not_of("_- ()[],") + 1));
}

/// What stands beside one number, over the whole download.
struct Context {
    std::set<std::string> before;
    std::set<std::string> korean_names;
    /// What is left of the names of the folders and files that have it.
    std::set<std::string> rests;
    std::set<std::string> folder_rests;
    std::set<std::string> other_numbers;
};

class Labels {
public:
    explicit Labels(const PathInfos& infos) {
        for (const PathInfo& info : infos) {
            const Strings numbers = long_numbers_in(info.label);
            for (const std::string& number : numbers) {
                Context& context = contexts_[number];
                const std::string rest = without_separators_around(replace_all(info.label, number, ""));
                context.before.insert(info.label.substr(0, info.label.find(number)));
                if (!korean_name_in(rest).empty()) context.korean_names.insert(korean_name_in(rest));
                if (!rest.empty()) context.rests.insert(rest);
                if (!rest.empty() && is_folder(info)) context.folder_rests.insert(rest);
                for (const std::string& other : student_numbers_in(rest)) context.other_numbers.insert(other);
            }
        }
    }

    /// A date or a course's code: different people's names have it.
    bool is_shared(const std::string& number) const {
        const Context& context = contexts_.at(number);
        if (!context.other_numbers.empty() || !long_numbers_in(*context.before.rbegin()).empty())
            return context.other_numbers.size() > 1 ||
                   (may_be_a_date(number) && !context.other_numbers.empty());
        return (context.before.size() > 1 && !context.before.contains("")) ||
               context.korean_names.size() > 1 ||
               (context.rests.size() > 1 && may_be_a_date(number) &&
                contexts_.size() < context.rests.size() + 2) ||
               (context.folder_rests.size() > 2 && contexts_.size() == 1);
    }

    void read(PathInfo& info) const {
        Strings numbers = long_numbers_in(info.label);
        std::erase_if(numbers, [&](const std::string& number) { return is_shared(number); });
        if (numbers.size() > 1)
            info.note = "the name " + in_quotes(info.label) + " has several numbers that could be an id";
        if (numbers.size() != 1) {
            info.owners[0] = {info.label, info.label};
            return;
        }
        const Context& context = contexts_.at(numbers[0]);
        if (context.folder_rests.size() > 1 || (context.rests.size() > 1 && may_be_a_date(numbers[0])))
            info.note = "names as unlike as " + in_quotes(*context.rests.begin()) + " and " +
                        in_quotes(*context.rests.rbegin()) + " are taken for one student's, by their number";
        std::string name = korean_name_in(info.label);
        if (name.empty() && is_folder(info)) name = info.label;
        for (const std::string& number : long_numbers_in(name)) name = replace_all(name, number, "");
        info.owners[0] = {numbers[0], without_separators_around(name)};
    }

private:
    static bool is_folder(const PathInfo& info) { return !info.owners[0].name.empty(); }

    std::map<std::string, Context> contexts_;
};

/// Folders that each have a file of one name, and are named for no attempt, may each be a student's.
void note_nested_students(PathInfos& infos, const Assignment& assignment) {
    std::map<std::pair<std::string, std::string>, std::string> first_folder;
    for (PathInfo& info : infos) {
        const auto steps = split(info.inner, '/');
        if (info.label.empty() || steps.size() < 2 || !info.attempt.empty() ||
            !long_numbers_in(info.label).empty())
            continue;
        const std::string folder(steps[0]);
        const auto [first, is_new] =
            first_folder.emplace(std::pair(info.home, info.inner.substr(folder.size())), folder);
        if (is_new || !tasks_named_by(assignment, folder).empty()) continue;
        info.note = "its folders " + in_quotes(first->second) + " and " + in_quotes(folder) +
                    " may be different students'; if so, give a roster or a pattern of names";
        info.home += "/" + folder;
    }
}

}  // namespace

Strings student_numbers_in(std::string_view name) {
    static const Regex stamp(R"((?<!\d)20\d{6}[-_ T][0-2]\d[0-5]\d[0-5]\d(?!\d))");
    const auto match = stamp.find(name);
    Strings numbers = long_numbers_in(match ? replace_all(name, match->front(), " ") : std::string(name));
    std::erase_if(numbers, may_be_a_date);
    return numbers;
}

void read_labels(PathInfos& infos, const Assignment& assignment, const Roster* roster) {
    const Labels labels(infos);
    if (roster == nullptr) note_nested_students(infos, assignment);
    for (PathInfo& info : infos) {
        if (info.label.empty()) continue;
        if (roster == nullptr) labels.read(info);
        for (const std::string& number : roster != nullptr ? long_numbers_in(info.label) : Strings()) {
            if (labels.is_shared(number) && roster->find({number}).empty())
                info.label = replace_all(info.label, number, " ");
        }
    }
}

}  // namespace judge::classroom
