#include "judge/apps/server/web/edit.hpp"

#include "judge/common/base/digest.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::server {
namespace {

std::string hash_of(const std::string& field, const std::string& value) {
    return digest_of(field + "\n" + value).hex().substr(0, 12);
}

}  // namespace

std::string revision_of(const FormValues& values) {
    Strings hashes;
    for (const auto& [field, value] : values) hashes.push_back(hash_of(field, value));
    return join(hashes, ".");
}

Edit::Edit(const RequestContext& context, FormValues current)
    : context_(context), current_(std::move(current)), base_(context.raw("revision")) {}

std::string Edit::typed(const std::string& field) const {
    return replace_all(trim(context_.raw(field)), "\r\n", "\n");
}

bool Edit::was(const std::string& field, const std::string& value) const {
    return contains(base_, hash_of(field, value));
}

bool Edit::changes(const std::string& field) const {
    return context_.has(field) && !was(field, typed(field));
}

bool Edit::is_stale(const std::string& field) const {
    return !base_.empty() && !was(field, current_.at(field));
}

void Edit::require_no_conflict() const {
    if (context_.is_api()) return require_all_fresh();
    UserMessage conflicts;
    for (const auto& [field, value] : current_) {
        if (changes(field) && is_stale(field) && typed(field) != value) {
            const UserMessage one =
                tr("{1} to {2}", in_quotes(field), value.empty() ? tr("nothing") : in_quotes(value));
            conflicts = conflicts.empty() ? one : tr("{1}, {2}", conflicts, one);
        }
    }
    if (!conflicts.empty())
        throw Conflict(
            tr("Nothing is saved: since you opened this form, somebody has changed {1}. Save it again to "
               "replace that.",
               conflicts));
}

void Edit::require_fresh(const std::string& field) const {
    if (is_stale(field))
        throw Conflict(
            context_.is_api()
                ? tr("Nothing is saved: {1} has changed since that revision. Check it, and try again.",
                     in_quotes(field))
                : tr("Nothing is saved: {1} has changed since you opened this form. Check it, and try again.",
                     in_quotes(field)));
}

void Edit::require_all_fresh() const {
    for (const auto& [field, value] : current_) require_fresh(field);
}

std::string Edit::shown(const std::string& field) const {
    return !context_.error.empty() && changes(field) ? typed(field) : current_.at(field);
}

}  // namespace judge::server
