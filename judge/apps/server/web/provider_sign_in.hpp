#pragma once

#include "judge/apps/server/identity/sign_ins.hpp"
#include "judge/apps/server/web/html_view.hpp"

// What signing in by LTI and by OpenID Connect have in common. Once a token is verified, the browser goes
// to `/continue/TICKET`. That is a GET of our own site, so it carries the cookies that a platform's POST
// lacks.

namespace judge::server {

/// A redirect to the provider, with the cookie that ties the sign-in to this browser.
Response send_to_provider(const RequestContext& context, ProviderId provider,
                          const std::function<std::string(const std::string& state)>& address);

/// The one that the request's `state` names. Throws an HttpError, also if the provider reports an error.
Provider answering_provider(RequestContext& context, Provider::Kind kind);

/// Checks the nonce, and redirects to where the sign-in goes on.
Response admit(const RequestContext& context, const nlohmann::json& claims, PendingSignIn sign_in);

/// A sign-in at `/continue/TICKET`, in the browser that may go on with it.
struct SignInStep {
    RequestContext& context;
    PendingSignIn pending;
    Provider provider;
    /// Otherwise it is deep linking in a frame, which anybody could have started and put in front of them.
    bool is_own_browser = false;

    /// A page's reads do not see its own writes, so each step that writes ends with this.
    Response go_on() const { return done(context, context.request.path); }
    Response finish(UserId user, const std::string& location, const UserMessage& notice = {}) const;
};

// lti_launch.cpp

/// For what only a teacher can set up. Throws an HttpError.
void require_launched_by_teacher(const SignInStep& step);
// These go on once the person's account is known.
Response continue_launch(const SignInStep& step, UserId user);
Response answer_launch(const SignInStep& step, UserId user);

}  // namespace judge::server
