#pragma once

#include "judge/apps/server/web/request_context.hpp"

namespace judge::server {

/// A record's fields by name, as its form shows them.
using FormValues = std::map<std::string, std::string>;

/// Names the state of each field, and gives none of them away.
std::string revision_of(const FormValues& values);

/// A request to change a record. By its `revision`, it tells what the author changed from what their form
/// only repeats, and from what somebody else has changed since. With no revision, all that was sent counts.
class Edit {
public:
    /// `current` is the record as it is now.
    Edit(const RequestContext& context, FormValues current);

    bool changes(const std::string& field) const;
    /// Whether somebody else has changed it since the form was made.
    bool is_stale(const std::string& field) const;

    // Each of these throws an HttpError.
    /// A form may be saved unless both changed one field. A call of the API has to be of this very revision.
    void require_no_conflict() const;
    void require_fresh(const std::string& field) const;
    void require_all_fresh() const;

    /// For the form: what the author typed, if it is being shown again, and otherwise the present value.
    std::string shown(const std::string& field) const;
    std::string revision() const { return revision_of(current_); }

private:
    std::string typed(const std::string& field) const;
    bool was(const std::string& field, const std::string& value) const;

    const RequestContext& context_;
    FormValues current_;
    std::string base_;
};

}  // namespace judge::server
