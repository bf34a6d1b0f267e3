#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"
#include "judge/problem/formats/icpc.hpp"

namespace judge::formats {
namespace {

constexpr std::size_t max_tests = 100'000;
constexpr std::size_t max_folder_depth = 16;
constexpr std::string_view legacy_scoring_keys =
    "on_reject grading grader_flags accept_score reject_score range";
constexpr std::string_view newer_scoring_keys = "max_score score_aggregation require_pass scoring";

class DataReader {
public:
    DataReader(Package& package, const IcpcConfig& config)
        : package_(package), problem_(package.problem), config_(config) {}

    void read() {
        const IcpcSettings top = with_file_of("data", {});
        for (const std::string& name : package_.names_in("data")) {
            const std::string folder = "data/" + name;
            if (name == "sample" || name == "secret") {
                read_folder(folder, top, std::nullopt);
            } else if (const std::string path = package_.path(folder); contains(name, "valid")) {
                package_.note({path}, "tests of the validators are not supported, and are not run");
            } else if (name.ends_with(".in") || !os::expand(path, "*.ans").empty() ||
                       !os::expand(path, "*/*.ans").empty()) {
                package_.warn({path}, "tests outside data/sample and data/secret are not run");
            }
        }
        settings_.push_back(top);
        if (problem_.tests.empty()) return;
        choose_comparison();
        const Location at{package_.path("data")};
        const bool is_legacy = !has_newer_keys_ && (config_.is_legacy || has_legacy_keys_);
        if (has_newer_keys_ && (config_.is_legacy || has_legacy_keys_))
            package_.warn(at,
                          "the groups have keys of the 2025-09 format, and are scored by them; any legacy "
                          "ones have no effect",
                          "state 'problem_format_version', and use its keys only");
        if (std::ranges::all_of(problem_.groups, &Group::is_samples))
            package_.warn(at, "there are no tests in data/secret, so the samples alone decide");
        for (std::size_t index = 0; is_legacy && index < settings_.size(); ++index) {
            (index < problem_.groups.size() ? problem_.groups[index] : problem_.root).stops_at_failure =
                package_.reader.choice(settings_[index].inherited("on_reject"), "break continue") != 1U;
        }
        if (!config_.is_scoring) return make_pass_or_fail(problem_);
        if (is_legacy && !config_.is_legacy)
            package_.note(at, "the groups have the legacy format's keys, and are scored by them");
        is_legacy ? score_as_legacy(package_, config_, settings_) : score_as_2025(package_, settings_);
    }

private:
    IcpcSettings with_file_of(const std::string& folder, IcpcSettings settings) {
        const std::string name =
            folder + (package_.has(folder + "/test_group.yaml") ? "/test_group.yaml" : "/testdata.yaml");
        const Node& file = *settings.files.emplace_back(
            std::make_shared<Node>(package_.yaml(name, Package::Constants::replaced)));
        package_.warn_of_unknown_keys(file,
                                      std::string(legacy_scoring_keys) +
                                          " input_validator_flags output_validator_flags max_score "
                                          "score_aggregation require_pass scoring "
                                          "args input_validator_args output_validator_args full_feedback");
        for (const std::string_view key : split_words(legacy_scoring_keys))
            has_legacy_keys_ |= file.find(key) != nullptr;
        for (const std::string_view key : split_words(newer_scoring_keys))
            has_newer_keys_ |= file.find(key) != nullptr;
        const Node* grading = file.find("grading");
        const std::string flags = join(read_icpc_words(package_, file.find("grader_flags")), " ");
        if (!config_.is_scoring &&
            ((grading != nullptr && grading->text == "custom") || contains(flags, "accept")))
            package_.warn(file.location,
                          "a grader is not supported in a pass-fail problem: every test has to pass");
        return settings;
    }

    bool holds_tests(const std::string& folder, std::size_t depth) const {
        if (depth > max_folder_depth)
            throw UserError({package_.path(folder)}, "these folders are nested too deeply",
                            "check that no link leads back into them");
        return std::ranges::any_of(package_.names_in(folder), [&](const std::string& name) {
            return name.ends_with(".in")
                       ? is_complete(folder + "/" + os::stem_of(name))
                       : is_subfolder(folder + "/" + name) && holds_tests(folder + "/" + name, depth + 1);
        });
    }

    bool is_subfolder(const std::string& name) const {
        return !name.ends_with(".files") && os::is_folder(package_.path(name));
    }

    /// An interactor may need no answer.
    bool is_complete(const std::string& stem) const {
        return problem_.interactor || package_.has(stem + ".ans");
    }

    void read_folder(const std::string& folder, const IcpcSettings& outer, std::optional<std::size_t> group) {
        const IcpcSettings settings = with_file_of(folder, outer);
        const bool has_own_file =
            package_.has(folder + "/test_group.yaml") || package_.has(folder + "/testdata.yaml");
        const bool is_group = !group || (config_.is_scoring && (config_.is_legacy || has_own_file));
        if (holds_tests(folder, outer.files.size()) && is_group) {
            problem_.groups.push_back({.name = folder.substr(5),
                                       .is_samples = folder.starts_with("data/sample"),
                                       .location = {package_.path(folder)},
                                       .parent = group});
            settings_.push_back(settings);
            group = problem_.groups.size() - 1;
        }
        Strings names = package_.names_in(folder);
        const auto base = [](const std::string& name) {
            return name.ends_with(".in") ? name.substr(0, name.size() - 3) : name;
        };
        std::ranges::stable_sort(names, {}, base);
        for (const std::string& name : names) {
            const std::string path = folder + "/" + name;
            const std::string stem = folder + "/" + os::stem_of(name);
            if (is_subfolder(path)) {
                read_folder(path, settings, group);
            } else if (name.ends_with(".in") && is_complete(stem)) {
                add_test(stem, settings, *group);
            } else if (name.ends_with(".interaction") && folder.starts_with("data/sample")) {
                problem_.sample_interactions.push_back(package_.shown_text(path).value_or(""));
            } else if (name.ends_with(".in") || (name.ends_with(".ans") && !package_.has(stem + ".in"))) {
                package_.warn({package_.path(path)}, "the test " + in_quotes(stem, 200) + " lacks its " +
                                                         (name.ends_with(".in") ? ".ans" : ".in") +
                                                         " file, and is left out");
            }
        }
    }

    /// Bytes are left as they are, unless the file was plainly saved on Windows.
    TextFile file_of(const std::string& name, bool is_space_sensitive) const {
        const std::string start = os::open_user_file(package_.path(name)).read(4_KiB);
        const bool has_mark = start.starts_with(utf8_byte_order_mark) || start.starts_with("\xFF\xFE") ||
                              start.starts_with("\xFE\xFF");
        const std::size_t line_end = start.find('\n');
        const bool has_crlf = line_end != start.npos && line_end > 0 && start[line_end - 1] == '\r' &&
                              !contains(start, std::string_view("\0", 1));
        return {package_.path(name), !has_mark && (!has_crlf || is_space_sensitive)};
    }

    void add_test(const std::string& stem, IcpcSettings settings, std::size_t group) {
        if (problem_.tests.size() == max_tests)
            throw UserError({problem_.path}, "this package has more than " + counted(max_tests, "test"),
                            "check that it is the right folder");
        settings.files.push_back(std::make_shared<Node>(package_.yaml(stem + ".yaml")));
        package_.warn_of_unknown_keys(
            *settings.files.back(),
            "args input_validator_args output_validator_args full_feedback hint description");
        const bool is_sample = problem_.groups[group].is_samples;
        TestSpec test{.name = stem.substr(problem_.groups[group].name.size() + 6),
                      .group = group,
                      .input = file_of(stem + ".in", false),
                      .answer = InlineText{},
                      .hint = package_.reader.text(settings.own("hint")).value_or(""),
                      .is_visible = is_sample,
                      .location = {package_.path(stem + ".in")},
                      .is_shown_after_failure =
                          package_.reader.flag(settings.inherited("full_feedback")).value_or(false)};
        read_icpc_arguments(package_, config_, settings, test);
        read_icpc_display(package_, config_, stem, test);
        const Strings& flags = test.settings.output_validator_arguments;
        if (package_.has(stem + ".ans"))
            test.answer = file_of(stem + ".ans", contains(flags, "space_change_sensitive"));
        if (package_.has(stem + ".hint"))
            test.hint =
                trim(decode_text(os::read_user_file(package_.path(stem + ".hint"), 1_MiB)).value_or(""));
        if (package_.has(stem + ".files")) test.files_folder = package_.path(stem + ".files");
        problem_.tests.push_back(std::move(test));
    }

    /// With no validator of the package's own, the flags are for the default one.
    void choose_comparison() {
        if (problem_.has_output_validator()) return;
        for (TestSpec& test : problem_.tests) {
            const std::string flags = join(std::exchange(test.settings.output_validator_arguments, {}), " ");
            test.settings.comparison = parse_comparison("icpc " + flags);
            if (!test.settings.comparison)
                return package_.reader.error(
                    {problem_.path}, "the default output validator has no flags " + in_quotes(flags, 200),
                    "use case_sensitive, space_change_sensitive, or a float tolerance and its number");
        }
        problem_.comparison = *problem_.tests.back().settings.comparison;
        for (TestSpec& test : problem_.tests) {
            if (to_string(*test.settings.comparison) == to_string(problem_.comparison))
                test.settings.comparison.reset();
        }
    }

    Package& package_;
    Problem& problem_;
    const IcpcConfig& config_;
    std::vector<IcpcSettings> settings_;
    bool has_legacy_keys_ = false;
    bool has_newer_keys_ = false;
};

}  // namespace

void read_icpc_data(Package& package, const IcpcConfig& config) { DataReader(package, config).read(); }

}  // namespace judge::formats
