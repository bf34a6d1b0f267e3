#include "judge/course/report/staff_phrases.hpp"

#include <algorithm>

#include "judge/common/base/text.hpp"

namespace judge::report {
namespace {

struct Phrase {
    UserMessage message;
    /// The numbers of the arguments that are phrases too. The others are users' own words.
    std::string_view nested = "";
};

/// The first that fits is taken.
const std::vector<Phrase>& phrases() {
    // clang-format off
    static const std::vector<Phrase> all{
        {tr("{1}: override, from {2} to {3}")}, {tr("{1}: override removed, from {2} to {3}")},
        {tr("{1}: appeal: {2}")}, {tr("{1}: answer to the appeal: {2}")}, {tr("a mail was not delivered: {1}")},
        {tr("{1}: from {2} to {3}"), "123"},
        {tr("{1}: score")}, {tr("{1}: regrade of submission {2}")}, {tr("{1}: comment on submission {2}")},
        {tr("total")}, {tr("none")}, {tr("yes")}, {tr("no")},

        {tr("ID")}, {tr("name")}, {tr("role")}, {tr("section")}, {tr("other IDs")}, {tr("active")},
        {tr("student")}, {tr("assistant")}, {tr("teacher")},
        {tr("added as {1} of {2}"), "1"}, {tr("added as {1}, {2}"), "1"}, {tr("added as {1}"), "1"},
        {tr("password: erased, with all sessions and tokens")},
        {tr("made a sign-in link")}, {tr("made 1 sign-in link")}, {tr("made {1} sign-in links")},
        {tr("used a sign-in link, which frees their exam device")},
        {tr("made a {1} token")}, {tr("revoked a {1} token")}, {tr("'judge access {1}' was run on the server")},

        {tr("opens")}, {tr("due")}, {tr("closes")}, {tr("{1} for section {2}"), "1"},
        {tr("late penalty")}, {tr("{1}% a day up to {2}%")},
        {tr("the attempt that counts")}, {tr("the last")}, {tr("the best")},
        {tr("time zone")}, {tr("attempts")}, {tr("any number")}, {tr("exam addresses")}, {tr("published")},
        {tr("show smallest inputs")}, {tr("release hidden tests")}, {tr("one device")},
        {tr("hide earlier work")}, {tr("withhold results")},
        {tr("extension until")}, {tr("extra minutes")}, {tr("reason for more time")},
        {tr("version in use")}, {tr("title")}, {tr("points of {1}")}, {tr("extension for {1}")},
        {tr("adjustment for {1}")}, {tr("a score of {1}")}, {tr("deleted the assignment {1}")},
        {tr("regrade of 1 submission")}, {tr("regrade of {1} submissions")},
        {tr("regrade of 1 submission to {1}")}, {tr("regrade of {1} submissions to {2}")},

        {tr("made the course")}, {tr("archived")}, {tr("late days")}, {tr("late days apply")}, {tr("administrator")},
        {tr("imported the course; earlier lines have the old numbers of submissions")}, {tr("address")},
        {tr("weight of {1}"), "1"}, {tr("scores dropped in {1}"), "1"}, {tr("other assignments")}, {tr("category")},
        {tr("weight")}, {tr("appeals until")}, {tr("team size")}, {tr("team")}, {tr("team on the roster")},
        {tr("release marks")}, {tr("hide names")}, {tr("adjustment")}, {tr("mailed a sign-in link")},
        {tr("{1}: marks")}, {tr("{1}: rubric points")}, {tr("{1}: marks start at")}, {tr("all points")},
        {tr("{1}: rubric item {2}")}, {tr("{1}: marking shared among {2}")}, {tr("not marked yet")},
        {tr("submission {1} came after the marking")}, {tr("late days used: {1}")},
        {tr("another attempt would earn more with these marks")}, {tr("the marks of another of their teams do not count")},

        {tr("linked to {1}")}, {tr("unlinked from {1}")}, {tr("connected to {1} in the LMS")},
        {tr("disconnected from the LMS")}, {tr("opened by {1} in the LMS")}, {tr("no longer sends grades to {1}")},
        {tr("changed the signing key")}, {tr("freed the exam device")},

        {tr("does not compile")}, {tr("the same 1 test, starting with {1}")},
        {tr("the same {1} tests, starting with {2}")},
        {tr("missing")}, {tr("1 day late, {1}% off")}, {tr("{1}: {2} days late, {3}% off")},
        {tr("the earlier, higher score stands")}, {tr("a regrade is under way")}, {tr("still being judged")},
        {tr("judge error in submission {1}")}, {tr("judged by an earlier version of the assignment")},
        {tr("{1}: submission {2} came after the override and earns more: {3}")},
        {tr("{1}: submission {2} has come to earn more than the override: {3}")},
        {tr("the override is more than the problem is now worth")},
        {tr("the override has no effect, since the assignment's file sets the total")},
        {tr("the interactor may be at fault in submission {1}")}, 
        {tr("set to {1} ({2})")}, {tr("adjusted by {1} ({2})")}, {tr("undecided")},
        {tr("{1}: {2}"), "2"},
    };
    // clang-format on
    return all;
}

/// Much quicker than matching.
bool could_match(std::string_view id, std::string_view text) {
    if (!contains(id, "{")) return id == text;
    return std::ranges::all_of(split(id, '{'), [&](std::string_view piece) {
        return contains(text, piece.substr(piece.find('}') + 1));
    });
}

}  // namespace

UserMessage recognize_phrase(const std::string& english) {
    constexpr std::size_t max_size = 1000;
    for (const Phrase& phrase : phrases()) {
        if (english.size() > max_size || !could_match(phrase.message.id, english)) continue;
        auto found = parse_message(phrase.message.id, english);
        if (!found) continue;
        for (const char number : phrase.nested) {
            UserMessage& argument = found->arguments.at(number - '1');
            argument = recognize_phrase(argument.text);
        }
        return *found;
    }
    return english;
}

}  // namespace judge::report
