#pragma once

#include <nlohmann/json_fwd.hpp>

#include "judge/apps/server/db/lms_courses.hpp"

// The messages of LTI 1.3 and of its Deep Linking.

namespace judge::server {

/// A request to choose an assignment.
struct DeepLinking {
    std::string return_url;
    /// It has to be sent back.
    std::optional<std::string> data;
};

struct Launch {
    RemotePerson person;
    Role role = Role::student;
    /// With no course of ours.
    LmsCourse course;
    /// With no course of ours, and the assignment that the link names, if any. Empty in deep linking.
    LmsLink link;
    std::optional<DeepLinking> deep_linking;
};

/// None for an observer, a test student, or a role that is not about the course.
std::optional<Role> role_among(const Strings& roles);

/// From verified claims. `site` is this server's address. Throws an HttpError that names the cause.
Launch read_launch(const Provider& provider, const nlohmann::json& claims, const std::string& site);

struct ChosenAssignment {
    AssignmentId id{};
    std::string title;
    double points = 0;
};

/// The claims of the answer to a request for deep linking.
nlohmann::json deep_linking_answer(const Provider& provider, const Launch& launch,
                                   const ChosenAssignment& chosen, const std::string& site);

}  // namespace judge::server
