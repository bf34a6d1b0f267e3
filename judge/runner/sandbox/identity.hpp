#pragma once

#include <sys/types.h>

#include <boost/core/noncopyable.hpp>
#include <string>

namespace judge::sandbox {

/// Whom a program runs as.
struct Identity {
    /// Started as root, the judge gives each program a user and group id that nobody else has.
    /// Otherwise the program keeps the judge's own.
    bool is_separate = false;
    uid_t id = 0;

    /// `index` tells apart the commands of one run.
    static Identity choose(std::size_t index);

    /// Takes this identity for good and drops every capability. With `overrides_permissions` it keeps the one
    /// that gets past file permissions, which is sound only under Landlock.
    /// Safe between clone and exec. False, with `errno` set, on failure.
    bool assume(bool overrides_permissions) const;
};

/// While this lives, files are opened as `identity`. Root in a container lacks the capability to look into
/// another user's process, but that user can.
class ActingAs : boost::noncopyable {
public:
    explicit ActingAs(const Identity& identity);
    ~ActingAs();

private:
    bool is_acting_;
};

/// Whether a user who owns nothing can pass through every folder down to `path`, and through it if it is one.
bool is_world_accessible(const std::string& path);

/// Moves this single-threaded process into new user, mount, network and host-name namespaces.
void enter_namespaces(const Identity& identity);

}  // namespace judge::sandbox
