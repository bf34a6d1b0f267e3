#include "judge/apps/server/db/postings.hpp"

#include <algorithm>

#include "judge/apps/server/db/codec.hpp"
#include "judge/apps/server/db/sections.hpp"
#include "judge/course/classroom/policy.hpp"

namespace judge::server {
namespace {

std::optional<Instant> end_of(const std::optional<classroom::Moment>& time) {
    return time ? std::optional(classroom::last_second(*time)) : std::nullopt;
}

Terms terms_of(const Window& window) {
    return {window.opens ? std::optional(window.opens->utc) : std::nullopt, end_of(window.due),
            end_of(window.closes)};
}

/// The latest of one kind of time, among the class's and the sections'.
std::optional<Instant> latest(const Settings& settings, std::optional<classroom::Moment> Window::*kind) {
    std::optional<Instant> last = end_of(settings.window.*kind);
    for (const auto& [section, window] : settings.sections) last = std::max(last, end_of(window.*kind));
    return last;
}

/// Whether only sections have this kind of time, and each that has students does.
bool all_sections_have(Sql& sql, const Settings& settings, std::optional<classroom::Moment> Window::*kind) {
    if (settings.window.*kind || !latest(settings, kind)) return false;
    return std::ranges::all_of(occupied_sections(sql), [&](const std::string& section) {
        return (settings.window_of(section).*kind).has_value();
    });
}

}  // namespace

Terms Posting::terms_for(const User& student, std::optional<std::size_t> task) const {
    Terms terms = terms_of(settings.window_of(student.section()));
    const Allowance allowance = allowance_of(student.id);
    Instant until = allowance.until.value_or(Instant::min());
    for (const classroom::Extension& extension : outline->extensions) {
        if ((!task || extension.task.value_or(*task) == *task) && student.goes_by(extension.student))
            until = std::max(until, classroom::last_second(extension.until));
    }
    for (std::optional<Instant>* end : {&terms.due, &terms.closes}) {
        if (*end) *end = std::max<Instant>(**end + allowance.extra, until);
    }
    return terms;
}

Allowance Posting::allowance_of(UserId student) const {
    const auto found = allowances.find(student);
    return found != allowances.end() ? found->second : Allowance();
}

Instant Posting::end() const {
    const std::optional<Instant> closes = latest(settings, &Window::closes);
    if (closes && !settings.window.closes && !closes_by_section) return Instant::max();
    const std::optional<Instant> common = closes ? closes : latest(settings, &Window::due);
    if (!common) return Instant::min();
    if (!closes && !settings.window.due && !is_due_by_section) return Instant::max();
    Instant last = *common;
    for (const auto& [student, allowance] : allowances)
        last = std::max({last, allowance.until.value_or(last), *common + allowance.extra});
    for (const classroom::Extension& extension : outline->extensions)
        last = std::max(last, classroom::last_second(extension.until));
    return last;
}

std::shared_ptr<const Outline> Postings::outline_of(Sql& sql, RevisionId revision) {
    const std::lock_guard lock(mutex_);
    if (outlines_.size() > 200) outlines_.clear();  // most will be of old versions
    std::shared_ptr<const Outline>& outline = outlines_[revision];
    if (!outline)
        outline = std::make_shared<Outline>(
            revision == RevisionId{}
                ? Outline{.title = "New assignment"}
                : decode<Outline>(sql.value("SELECT outline FROM revisions WHERE id = ?", revision).text()));
    return outline;
}

std::optional<Posting> Postings::find(Sql& sql, AssignmentId id) {
    const auto row = sql.first("SELECT revision, settings FROM assignments WHERE id = ?", id);
    if (!row) return std::nullopt;
    const auto revision = (*row)[0].whole<RevisionId>();
    Posting posting{id, revision, outline_of(sql, revision), decode<Settings>((*row)[1].text())};
    for (const Row& more :
         sql.all("SELECT user, until, extra_minutes, reason FROM extensions WHERE assignment = ?", id))
        posting.allowances[more[0].whole<UserId>()] = {
            more[1].is_null() ? std::nullopt : std::optional(more[1].instant()),
            std::chrono::minutes(more[2].whole()), more[3].text()};
    posting.closes_by_section = all_sections_have(sql, posting.settings, &Window::closes);
    posting.is_due_by_section = all_sections_have(sql, posting.settings, &Window::due);
    return posting;
}

std::vector<Posting> Postings::read(Sql& sql, const std::vector<Row>& ids) {
    std::vector<Posting> postings;
    for (const Row& row : ids) {
        if (auto posting = find(sql, row[0].whole<AssignmentId>())) postings.push_back(std::move(*posting));
    }
    return postings;
}

std::vector<Posting> Postings::all(Sql& sql) {
    return read(sql, sql.all("SELECT id FROM assignments ORDER BY id DESC"));
}

std::vector<Posting> Postings::exams(Sql& sql) {
    return read(sql, sql.all("SELECT id FROM assignments WHERE is_exam"));
}

}  // namespace judge::server
