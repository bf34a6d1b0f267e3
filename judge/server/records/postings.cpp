#include "judge/server/records/postings.hpp"

#include <algorithm>

#include "judge/classroom/policy.hpp"
#include "judge/server/records/codec.hpp"
#include "judge/server/records/log.hpp"

namespace judge::server {
namespace {

std::optional<Instant> end_of(const std::optional<classroom::Moment>& time) {
    return time ? std::optional(classroom::last_second(*time)) : std::nullopt;
}

Terms terms_of(const Window& window) {
    return {window.opens ? std::optional(window.opens->utc) : std::nullopt, end_of(window.due),
            end_of(window.closes)};
}

/// The last second at which anybody may submit.
Instant end_for_all(const Posting& posting) {
    Instant end = end_of(posting.settings.window.closes).value_or(Instant::max());
    for (const auto& [section, window] : posting.settings.sections)
        end = std::max(end, end_of(window.closes).value_or(end));
    Instant last = end;
    for (const auto& [student, allowance] : posting.allowances)
        last = std::max(
            {last, allowance.until.value_or(end), end == Instant::max() ? end : end + allowance.extra});
    for (const classroom::Extension& extension : posting.outline->extensions)
        last = std::max(last, classroom::last_second(extension.until));
    return last;
}

}  // namespace

Terms Posting::terms_for(const User& student, std::optional<std::size_t> task) const {
    Terms terms = terms_of(settings.window_of(student.section()));
    const auto found = allowances.find(student.id);
    const Allowance allowance = found != allowances.end() ? found->second : Allowance();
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

bool Posting::is_shown_to(const User& user, Instant at) const {
    if (user.is_teacher()) return true;
    const auto has_opened_for = [&](const std::string& section) {
        return terms_of(settings.window_of(section)).has_opened(at);
    };
    return is_ready() && settings.is_published &&
           (user.sections.empty() ? has_opened_for("") : std::ranges::any_of(user.sections, has_opened_for));
}

bool Posting::withholds_results_from(const User& user, Instant at) const {
    return !user.is_staff() && settings.exam.withholds_results && at <= end_for_all(*this);
}

report::Audience Posting::audience_of(const User& user, Instant at) const {
    if (user.is_staff()) return report::Audience::teacher;
    const Instant end = end_for_all(*this);
    const bool is_over = end != Instant::max() ? at > end : at > terms_for(user).closes;
    return settings.releases_tests && is_over ? report::Audience::student_after_release
                                              : report::Audience::student;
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

void change_settings(Sql& sql, const Posting& posting, const Settings& settings, UserId author) {
    settings.check();
    sql.run("UPDATE assignments SET settings = ?, is_exam = ? WHERE id = ?", Binary{encode(settings)},
            settings.exam.any(), posting.id);
    const auto only_in = [](const Settings& one, const Settings& other) {
        Strings lines = one.lines();
        std::erase_if(lines,
                      [others = other.lines()](const std::string& line) { return contains(others, line); });
        return join(lines, ", ");
    };
    const std::string gained = only_in(settings, posting.settings);
    const std::string lost = only_in(posting.settings, settings);
    if (gained.empty() && lost.empty()) return;
    log_change(sql, {author,
                     posting.id,
                     {},
                     "settings:" + (gained.empty() ? "" : " now " + gained + ".") +
                         (lost.empty() ? "" : " No longer: " + lost + ".")});
}

void grant(Sql& sql, AssignmentId assignment, UserId student, const Allowance& allowance, UserId author) {
    Strings parts;
    if (allowance.until) parts.push_back("extension until " + iso_text(*allowance.until));
    if (allowance.extra.count() > 0) parts.push_back(counted(allowance.extra.count(), "extra minute"));
    if (!parts.empty()) {
        sql.run("REPLACE INTO extensions VALUES (?, ?, ?, ?, ?)", assignment, student, allowance.until,
                allowance.extra.count(), allowance.reason);
    } else if (sql.run("DELETE FROM extensions WHERE assignment = ? AND user = ?", assignment, student) ==
               0) {
        return;
    }
    log_change(sql, {author, assignment, student,
                     (parts.empty() ? "extension removed" : join(parts, " and ")) +
                         (allowance.reason.empty() ? "" : ": " + allowance.reason)});
}

}  // namespace judge::server
