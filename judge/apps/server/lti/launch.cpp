#include "judge/apps/server/lti/launch.hpp"

#include "judge/apps/server/db/credentials.hpp"
#include "judge/apps/server/identity/remote.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

const std::string lti_claim = "https://purl.imsglobal.org/spec/lti/claim/";
const std::string linking_claim = "https://purl.imsglobal.org/spec/lti-dl/claim/";

DeepLinking read_deep_linking(const Provider& provider, const nlohmann::json& claims) {
    const nlohmann::json& settings = member_at(claims, linking_claim + "deep_linking_settings");
    if (!contains(texts_at(settings, "accept_types"), "ltiResourceLink"))
        throw BadRequest(tr("The LMS does not take a link to an assignment in this place."));
    DeepLinking request{text_at(settings, "deep_link_return_url")};
    require_own_address(provider, request.return_url);
    if (member_at(settings, "data").is_string()) request.data = text_at(settings, "data");
    return request;
}

LmsLink read_resource_link(const nlohmann::json& claims) {
    const nlohmann::json& place = member_at(claims, lti_claim + "resource_link");
    if (text_at(place, "id").empty()) throw BadRequest(tr("The launch does not say which link was opened."));
    return {
        .resource_link = text_at(place, "id"),
        .assignment =
            AssignmentId{
                parse_integer(text_at(member_at(claims, lti_claim + "custom"), "assignment")).value_or(0)},
        .title = label_at(place, "title"),
        .line_item =
            text_at(member_at(claims, "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"), "lineitem")};
}

}  // namespace

std::optional<Role> role_among(const Strings& roles) {
    const std::string membership = "http://purl.imsglobal.org/vocab/lis/v2/membership";
    if (std::ranges::any_of(roles, [](const std::string& role) { return role.ends_with("#TestUser"); }))
        return std::nullopt;
    // Canvas sends Instructor with it.
    if (contains(roles, membership + "/Instructor#TeachingAssistant")) return Role::assistant;
    // Moodle's roster has the short names.
    if (contains(roles, membership + "#Instructor") || contains(roles, "Instructor")) return Role::teacher;
    if (contains(roles, membership + "#Learner") || contains(roles, "Learner")) return Role::student;
    return std::nullopt;
}

Launch read_launch(const Provider& provider, const nlohmann::json& claims, const std::string& site) {
    const std::string deployment = text_at(claims, lti_claim + "deployment_id");
    if (!contains(provider.deployments, deployment))
        throw Forbidden(tr("The deployment {1} is not registered for {2}. An administrator can add it.",
                           in_quotes(deployment, 255), provider.name));
    const std::string type = text_at(claims, lti_claim + "message_type");
    const bool is_linking = type == "LtiDeepLinkingRequest";
    if (text_at(claims, lti_claim + "version") != "1.3.0" ||
        (!is_linking && type != "LtiResourceLinkRequest"))
        throw BadRequest(tr("This is not a launch or a request for deep linking in LTI 1.3.0."));
    // Deep linking need not state it.
    const std::string target = text_at(claims, lti_claim + "target_link_uri");
    if (!(target + "/").starts_with(site + "/") && !(is_linking && target.empty()))
        throw BadRequest(
            tr("The launch's target is {1}, which is not on this server.", in_quotes(target, 200)));
    const nlohmann::json& course = member_at(claims, lti_claim + "context");
    if (text_at(course, "id").empty()) throw BadRequest(tr("Open this from inside a course of the LMS."));
    const auto role = role_among(texts_at(claims, lti_claim + "roles"));
    if (!role)
        throw Forbidden(
            tr("In the LMS, your role in this course is not that of a student, an assistant or a teacher. A "
               "test student has none either."));
    if (is_linking && role != Role::teacher) throw Forbidden(tr("Only a teacher can choose an assignment."));
    Launch launch{.role = *role};
    launch.person = {
        text_at(claims, "sub"), label_at(claims, "name"), label_at(claims, "email"),
        provider.trusts_ids ? label_at(member_at(claims, lti_claim + "lis"), "person_sourcedid") : ""};
    const nlohmann::json& roster =
        member_at(claims, "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice");
    launch.course = {.provider = provider.id,
                     .deployment = deployment,
                     .context = text_at(course, "id"),
                     .title = label_at(course, label_at(course, "title").empty() ? "id" : "title"),
                     .members_url = text_at(roster, "context_memberships_url")};
    if (is_linking) {
        launch.deep_linking = read_deep_linking(provider, claims);
    } else {
        launch.link = read_resource_link(claims);
    }
    return launch;
}

nlohmann::json deep_linking_answer(const Provider& provider, const Launch& launch,
                                   const ChosenAssignment& chosen, const std::string& site) {
    const nlohmann::json item{{"type", "ltiResourceLink"},
                              {"title", chosen.title},
                              {"url", site + "/lti/launch"},
                              {"custom", {{"assignment", id_text(chosen.id)}}},
                              {"lineItem", {{"scoreMaximum", chosen.points}, {"label", chosen.title}}},
                              {"window", {{"targetName", "_blank"}}}};
    const auto seconds = now().time_since_epoch().count();
    nlohmann::json claims{{"iss", provider.client_id},
                          {"aud", provider.issuer},
                          {"iat", seconds},
                          {"exp", seconds + 300},
                          {"nonce", new_secret()},
                          {lti_claim + "message_type", "LtiDeepLinkingResponse"},
                          {lti_claim + "version", "1.3.0"},
                          {lti_claim + "deployment_id", launch.course.deployment},
                          {linking_claim + "content_items", nlohmann::json::array({item})}};
    if (launch.deep_linking->data) claims[linking_claim + "data"] = *launch.deep_linking->data;
    return claims;
}

}  // namespace judge::server
