#pragma once

#include "tests/support/served.hpp"

namespace judge::test {

/// `tests/web/mock_lms.py`, and a browser's steps between it and the server.
class MockLms {
public:
    MockLms();

    /// By dynamic registration, as platform 1. Returns the last page.
    Answer register_with(Served& site, nlohmann::json settings = {{"trust_ids", true}});
    /// Changes its state, and returns all of it.
    nlohmann::json control(const nlohmann::json& changes = nlohmann::json::object());

    /// The form that the LMS would post for the launch which `wish` describes.
    NamedTexts launch_form(Caller& browser, const nlohmann::json& wish);
    /// The whole launch, to the page at which it stops.
    Answer launch(Caller& browser, const nlohmann::json& wish);
    /// Posts a form of the page at which a launch stopped.
    Answer answer(Caller& browser, const NamedTexts& fields);
    Answer follow(Caller& browser, Answer page);
    /// The server's teacher opens assignment 1, and links their account and course 1.
    void connect(Served& site);

    std::string url;
    /// Of the last page.
    std::string path;

private:
    Daemon daemon_;
};

}  // namespace judge::test
