#include "judge/apps/server/web/exam_rules.hpp"

#include <algorithm>

#include "judge/apps/server/http/address.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

bool is_taking_exam(const User& user, const CourseAssignment& exam, Instant at) {
    return !can(user, Permission::be_exempt) && disclosure_to(user, exam, at).assignment &&
           exam.deadlines_for(user).is_open(at);
}

/// When it ends for this student.
std::string end_of_exam(const User& student, const CourseAssignment& exam) {
    const DateTime closes = exam.settings.window_of(student.section()).closes.value();
    return time_text(exam.deadlines_for(student).closes.value(),
                     classroom::zone_of(closes, exam.settings.time_zone));
}

[[noreturn]] void refuse_device(const User& student, const CourseAssignment& exam,
                                const std::string& device) {
    const std::string end = end_of_exam(student, exam);
    const std::string title = in_quotes(exam.manifest->title);
    if (device.empty())
        throw Forbidden(
            tr("Until {1}, the exam {2} allows only one device, and no API token. Use your browser.", end,
               title));
    throw Forbidden(
        tr("Until {1}, the exam {2} allows only one device. Use the browser in which you opened it, or "
           "ask your teacher for a new sign-in link.",
           end, title));
}

void apply_rules_of(RequestContext& context, const User& student, const CourseAssignment& exam,
                    const std::optional<std::string>& device) {
    if (!is_taking_exam(student, exam, context.at)) return;
    const ExamRules& rules = exam.settings.exam;
    const auto holds_address = [&](const std::string& range) { return is_in_range(context.address, range); };
    if (!rules.addresses.empty() && std::ranges::none_of(rules.addresses, holds_address))
        throw Forbidden(
            tr("Until {1}, the exam {2} lets you in only from the exam room. Your address is "
               "{3}. Use the exam room's network, or ask your teacher.",
               end_of_exam(student, exam), in_quotes(exam.manifest->title), context.address));
    if (const std::string bound =
            rules.has_one_device && device ? exam_device(context.sql, exam.id, context.user->id) : "";
        !bound.empty() && bound != device)
        refuse_device(student, exam, *device);
    if (!rules.hides_earlier_work) return;
    context.hides_before = std::max(context.hides_before, exam.deadlines_for(student).opens);
    context.why_hidden =
        tr("Until {1}, the exam {2} hides your earlier work. You can open it again after that.",
           end_of_exam(student, exam), in_quotes(exam.manifest->title));
}

}  // namespace

std::string device_of(const RequestContext& context) {
    return context.credential->kind == CredentialKind::session ? context.credential->label : "";
}

void bind_device(const RequestContext& context, const CourseAssignment& exam) {
    if (!exam.settings.exam.has_one_device || !is_taking_exam(*context.user, exam, context.at)) return;
    std::string bound = exam_device(context.sql, exam.id, context.user->id);
    if (bound.empty() && !device_of(context).empty()) {
        context.write([&](Sql& sql) {
            bind_exam_device(sql, exam.id, context.user->id, device_of(context));
            bound = exam_device(sql, exam.id, context.user->id);
        });
    }
    if (bound.empty() || bound != device_of(context)) refuse_device(*context.user, exam, device_of(context));
}

void apply_exam_rules(RequestContext& context, const std::optional<std::string>& device) {
    const auto is_exempt = [](const User& member) { return can(member, Permission::be_exempt); };
    if (context.course ? is_exempt(*context.user)
                       : context.user->is_admin || std::ranges::any_of(context.memberships, is_exempt))
        return;
    // A token that reaches one course is still bound by the exams of all.
    for (const User& member : memberships_of(context.sql, context.user->id)) {
        if (!member.is_active) continue;
        for (const CourseAssignment& exam : context.assignments().exams(context.sql, member.course))
            apply_rules_of(context, member, exam, device);
    }
}

}  // namespace judge::server
