#include <fmt/core.h>

#include <algorithm>

#include "judge/apps/server/db/marking.hpp"
#include "judge/apps/server/web/handlers.hpp"
#include "judge/problem/model/points.hpp"

// Marking one attempt after another.

namespace judge::server {
namespace {

using report::Json;

std::string marking_path(const RequestContext& context, const MarkingItem* item) {
    return item == nullptr ? path_of(context.assignment->id) + "/marking"
                           : path_of(context.assignment->id, item->attempt.task) + "/marking/" +
                                 id_text(item->attempt.id);
}

/// The attempt that the path names, and its place in the user's work.
class MarkingPlace {
public:
    MarkingPlace(const RequestContext& context, Sql& sql, const CourseAssignment& assignment) {
        const SubmissionId id{parse_integer(context.parameter).value_or(0)};
        std::vector<MarkingItem> queue = marking_queue(sql, assignment, *context.task);
        std::erase_if(queue, [&](const MarkingItem& one) { return !one.can_be_marked_by(*context.user); });
        const auto is_it = [&](const MarkingItem& one) { return one.attempt.id == id; };
        if (std::ranges::none_of(queue, is_it)) refuse(context, sql, queue, id);
        work = share_of(*context.user, queue);
        if (std::ranges::none_of(work, is_it)) work = std::move(queue);
        index = std::ranges::find_if(work, is_it) - work.begin();
    }

    std::vector<MarkingItem> work;
    std::size_t index = 0;

    const MarkingItem& item() const { return work[index]; }
    /// Null past either end.
    const MarkingItem* beside(int step) const {
        return index + step < work.size() ? &work[index + step] : nullptr;
    }

private:
    [[noreturn]] static void refuse(const RequestContext& context, Sql& sql,
                                    const std::vector<MarkingItem>& queue, SubmissionId id) {
        const auto asked = find_submission(sql, id);
        const auto is_its_senders = [&](const MarkingItem& one) {
            return contains(one.students, asked->user, &User::id);
        };
        if (asked && asked->assignment == context.assignment->id &&
            std::ranges::any_of(queue, is_its_senders))
            throw Conflict(
                tr("Another attempt of this student is now the one to mark. Go on from the Marking page."));
        throw_not_found();
    }
};

Json names_json(const RequestContext& context, const MarkingItem& item) {
    Strings logins;
    for (const User& student : item.students) logins.push_back(student.login);
    return context.assignment->settings.hides_names ? Json() : Json(logins);
}

Json item_json(const RequestContext& context, const MarkingItem& item) {
    const Rubric* const rubric = context.assignment->rubric_of(item.attempt.task);
    const auto login_of = [&](UserId id) {
        return id == UserId{} ? Json() : Json(find_account(context.sql, id).value().login);
    };
    return {{"submission", item.attempt.id},
            {"students", names_json(context, item)},
            {"state", item.is_done() ? "marked"
                      : item.mark    ? "outdated"
                                     : "unmarked"},
            {"items", item.mark ? item.mark->ticks : Ticks()},
            {"score", item.mark && rubric != nullptr ? report::score_json(rubric->score_of(item.mark->ticks))
                                                     : Json()},
            {"marked_by", login_of(item.mark ? item.mark->marker : UserId{})},
            {"share_of", login_of(item.marker)},
            {"revision", item.revision()}};
}

Strings attempt_ids(const std::vector<MarkingItem>& items) {
    Strings ids;
    for (const MarkingItem& item : items) ids.push_back(id_text(item.attempt.id));
    return ids;
}

void show_rubric_form(const RequestContext& context, const HtmlView& view, const MarkingPlace& place) {
    const MarkingItem& item = place.item();
    const Rubric* const rubric = context.assignment->rubric_of(item.attempt.task);
    if (rubric == nullptr) throw Conflict(tr("This problem has no points for a rubric."));
    const Ticks ticks = item.mark ? item.mark->ticks : Ticks();
    view.set("REVISION", item.revision())
        .set("POINTS", format_score(rubric->points))
        .set("START", format_score(rubric->starts_full ? rubric->points : 0))
        .set("SCORE", format_score(rubric->score_of(ticks)));
    for (std::size_t index = 0; index < rubric->items.size(); ++index) {
        const RubricItem& one = rubric->items[index];
        view.add("ITEMS")
            .set("ID", id_text(one.id))
            .set("TEXT", one.text)
            .set("ITEM_POINTS", fmt::format("{:+g}", one.points))
            .set_optional("KEY", index < 9 ? std::to_string(index + 1) : "")
            .show_if(ticks.contains(one.id), "TICKED");
    }
    view.set("STATE",
             context.translate(
                 item.mark ? tr("marked by {1}", find_account(context.sql, item.mark->marker).value().login)
                           : tr("not marked yet")))
        .set("KIND", item.is_done() ? "AC" : "undecided")
        .show_if(item.mark && !item.is_done(), "OUTDATED");
    if (const Strings alike = attempt_ids(unmarked_alike(context.sql, place.work, item)); !alike.empty())
        view.add("ALIKE")
            .set("IDS", join(alike, " "))
            .set("OFFER",
                 context.translate("Give the same ticks to the unmarked others who fail in the same way: {1}",
                                   alike.size()));
}

}  // namespace

Response start_marking(RequestContext& context) {
    std::vector<MarkingItem> queue = marking_queue(context.sql, *context.assignment, *context.task);
    if (const UserId asked{context.count("student")}; asked != UserId{})
        std::erase_if(queue,
                      [&](const MarkingItem& item) { return !contains(item.students, asked, &User::id); });
    const std::vector<MarkingItem> work = share_of(*context.user, std::move(queue));
    if (context.is_api()) {
        Json list = Json::array();
        for (const MarkingItem& item : work) list.push_back(item_json(context, item));
        return json_document({{"attempts", std::move(list)},
                              {"saved_comments", saved_comments(context.sql, context.assignment->id,
                                                                context.task_manifest().id)}});
    }
    if (work.empty())
        return done(context, marking_path(context, nullptr), tr("There is nothing for you to mark."));
    const auto next = std::ranges::find(work, false, &MarkingItem::is_done);
    const std::string appeal =
        context.count("appeal") > 0 ? "?appeal=" + std::to_string(context.count("appeal")) : "";
    return done(context, marking_path(context, next != work.end() ? &*next : work.data()) + appeal);
}

Response marking_page(RequestContext& context) {
    const MarkingPlace place(context, context.sql, *context.assignment);
    const MarkingItem& item = place.item();
    if (context.is_api()) {
        Json document = item_json(context, item);
        document["alike"] = attempt_ids(unmarked_alike(context.sql, place.work, item));
        add_files_and_comments(context, item.attempt, document);
        return json_document(std::move(document));
    }
    const HtmlView view(context, "marking.html", title_of(context.task_manifest(), context.language));
    view.use("WORKSPACE");
    view.use("MARKING");
    Strings names;
    for (const User& student : item.students) names.push_back(report::describe(student.person()));
    view.set("WHO",
             context.assignment->settings.hides_names ? context.translate("Name hidden") : join(names, ", "))
        .set("APPEAL", context.field("appeal"))
        .set("PLACE", place.index + 1)
        .set("COUNT", place.work.size())
        .set("PATH", marking_path(context, &item))
        .set("PROBLEM", path_of(context.assignment->id, item.attempt.task))
        .set("NEXT", marking_path(context, place.beside(1)))
        .set("PREVIOUS", marking_path(context, place.beside(-1)));
    show_rubric_form(context, view, place);
    show_result(context, view, item.attempt, item.students[0]);
    show_submitted_files(context, view, item.attempt);
    for (const Comment& comment : comments_on(context.sql, item.attempt.id))
        view.add("COMMENTS")
            .set("ID", id_text(comment.id))
            .set("TEXT", comment.text)
            .set("AUTHOR", comment.author_name)
            .set("WHERE", comment.place())
            .show_if(comment.can_be_edited_by(*context.user), "REMOVABLE");
    for (const std::string& text : saved_comments(context.sql, context.assignment->id, item.attempt.task))
        view.add("SAVED").set_exact("TEXT", text);
    view.fill(view, "TYPED", "text", "");
    return view.respond();
}

Response save_marks(RequestContext& context) {
    Ticks ticks;
    for (const std::string& id : context.list("items"))
        ticks.insert(RubricItemId{parse_integer(id).value_or(0)});
    const std::string listed = join(context.list("alike"), " ");
    const auto asked = split_words(listed);
    std::string next;
    std::size_t others = 0;
    context.write([&](Sql& sql) {
        const CourseAssignment assignment = context.assignment_in(sql);
        const MarkingPlace place(context, sql, assignment);
        save_mark(sql, assignment, place.item(), ticks, context.raw("revision"), context.user->id);
        Strings marked;
        for (const MarkingItem& other :
             asked.empty() ? std::vector<MarkingItem>() : unmarked_alike(sql, place.work, place.item())) {
            if (!contains(asked, id_text(other.attempt.id))) continue;
            save_mark(sql, assignment, other, ticks, "", context.user->id);
            marked.push_back(id_text(other.attempt.id));
        }
        others = marked.size();
        int step = 1;
        while (place.beside(step) != nullptr &&
               (place.beside(step)->is_done() || contains(marked, id_text(place.beside(step)->attempt.id))))
            ++step;
        next = marking_path(context, place.beside(step));
    });
    if (context.count("appeal") > 0)
        next = path_of(context.assignment->id) + "/appeals/" + std::to_string(context.count("appeal"));
    if (others < asked.size())
        context.warnings.push_back(
            tr("Of the others, {1} had been marked or had changed meanwhile, and stay as they are.",
               asked.size() - others));
    return done(
        context, next,
        others > 0 ? tr("The marks are saved, also for the others: {1}", others) : tr("The marks are saved."),
        {{"others", others}});
}

Response comment_while_marking(RequestContext& context) {
    const MarkingPlace place(context, context.sql, *context.assignment);
    const Submission& attempt = place.item().attempt;
    const CommentId id = context.write([&](Sql& sql) {
        if (const CommentId old{context.count("remove")}; old != CommentId{}) {
            edit_comment(sql, attempt, old, *context.user, "");
            return old;
        }
        Comment comment = comment_sent(context, attempt);
        comment.is_marking = true;
        if (context.flag("save")) save_comment(sql, attempt.assignment, attempt.task, comment.text);
        return add_comment(sql, attempt.id, comment);
    });
    return done(context, marking_path(context, &place.item()), {}, {{"id", id}});
}

Response forget_saved_comment(RequestContext& context) {
    context.write([&](Sql& sql) {
        forget_comment(sql, context.assignment->id, context.task_manifest().id,
                       context.field("text", 16'000));
    });
    return done(context, path_of(context.assignment->id, context.task_manifest().id) + "/marking");
}

void show_marks(const RequestContext& context, const TemplateContext& page, std::size_t task,
                const Scorecard& card) {
    const Rubric* const rubric = context.assignment->rubric_of(context.assignment->manifest->tasks[task].id);
    if (rubric == nullptr) return;
    const TemplateContext fields = page.include("MARKS", "marks.html");
    const std::optional<Mark>& mark = card.tasks[task].mark;
    if (!mark) {
        fields.set_optional(
            "AWAITED",
            context.translate(
                context.disclosure.marks
                    ? tr("{1} points are marked by hand. This has no marks yet.",
                         format_score(rubric->points))
                    : tr("{1} more points are marked by hand. You see them once they are released.",
                         format_score(rubric->points))));
        return;
    }
    const TemplateContext given = fields.add("GIVEN");
    given.set("SCORE", format_score(rubric->score_of(mark->ticks)))
        .set("MAX", format_score(rubric->points))
        .set("PATH", path_of(mark->submission))
        .show_if(card.tasks[task].has_attempt_after_mark(), "OUTDATED");
    for (const RubricItem& item : rubric->items) {
        if (mark->ticks.contains(item.id))
            given.add("ITEMS").set("TEXT", item.text).set("POINTS", fmt::format("{:+g}", item.points));
    }
}

}  // namespace judge::server
