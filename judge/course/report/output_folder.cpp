#include "judge/course/report/output_folder.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "judge/common/os/folders.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::report {
namespace {

const std::string list_name = "/.judge-files";

std::string line_for(const std::string& digest, const std::string& name) {
    return digest + " " + name + "\n";
}

}  // namespace

OutputFolder::OutputFolder(std::string path) : path_(std::move(path)) {
    const auto list = os::try_read(path_ + list_name);
    has_list_ = list.has_value();
    for (const std::string_view line : list ? split(*list, '\n') : std::vector<std::string_view>()) {
        const std::size_t space = line.find(' ');
        digests_[std::string(line.substr(space + 1))].emplace(line.substr(0, space));
    }
}

bool OutputFolder::has(const std::string& name) const { return os::exists(path_ + "/" + name); }

bool OutputFolder::is_untouched(const std::string& name) const {
    const std::string file = path_ + "/" + name;
    if (!os::is_plain_file(file)) return false;
    if (has_list_)
        return digests_.contains(name) &&
               digests_.at(name).contains(os::digest_of(os::open_user_file(file)).hex());
    // Version 0.1 kept no list. It wrote results.json last, and upload.csv only if it was asked to.
    return name != "upload.csv" && has("results.json") &&
           std::filesystem::last_write_time(file) <=
               std::filesystem::last_write_time(path_ + "/results.json");
}

void OutputFolder::require_free(const Strings& names) const {
    const bool has_grading = has_list_ || has("results.json");
    Diagnostics taken;
    for (const std::string& name : names) {
        if (has(name) && (!has_grading || !os::is_plain_file(path_ + "/" + name)) && taken.size() < 10)
            taken.push_back({{path_ + "/" + name},
                             "the judge did not write this, and would overwrite it",
                             "move it away, or choose another folder with --out"});
    }
    if (!taken.empty()) throw UserError(std::move(taken));
}

void OutputFolder::keep_changed(const Strings& names, Diagnostics& warnings) const {
    for (const std::string& name : names) {
        if (!has(name) || is_untouched(name)) continue;
        const std::string stem = path_ + "/kept/" + name.substr(0, name.rfind('.'));
        std::string copy = stem + os::extension_of(name);
        for (int number = 2; os::exists(copy); ++number)
            copy = stem + "-" + std::to_string(number) + os::extension_of(name);
        os::make_output_folder(os::parent_of(copy));
        os::PendingFile file(os::parent_of(copy));
        os::copy_bytes(os::open_user_file(path_ + "/" + name), file.fd());
        file.commit(copy);
        warnings.push_back({{path_ + "/" + name},
                            "this was not as the last grading left it, so it is kept as " + copy,
                            "to change a score for good, use the assignment's 'adjustments'",
                            Severity::warning});
    }
}

void OutputFolder::commit(const std::string& name, os::PendingFile& file) {
    const std::string digest = os::digest_of(file.fd()).hex();
    os::open(path_ + list_name, O_WRONLY | O_APPEND | O_CREAT, 0666).write(line_for(digest, name));
    file.commit(path_ + "/" + name);
    digests_[name] = {digest};
}

void OutputFolder::write(const std::string& name, std::string_view bytes) {
    os::PendingFile file(os::parent_of(path_ + "/" + name));
    file.fd().write(bytes);
    commit(name, file);
}

void OutputFolder::remove(const std::string& name) const {
    if (is_untouched(name)) unlink((path_ + "/" + name).c_str());
}

void OutputFolder::finish() const {
    std::string list;
    for (const auto& [name, digests] : digests_) {
        for (const std::string& digest : has(name) ? digests : std::set<std::string>())
            list += line_for(digest, name);
    }
    os::write_file(path_ + list_name, list);
}

}  // namespace judge::report
