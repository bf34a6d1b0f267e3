#include "judge/problem/formats/icpc.hpp"

#include <algorithm>

#include "judge/common/base/printable.hpp"
#include "judge/common/base/regex.hpp"
#include "judge/common/os/files.hpp"
#include "judge/common/os/paths.hpp"

namespace judge::formats {
namespace {

constexpr std::string_view known_keys =
    "problem_format_version name uuid type source source_url author credits license rights_owner keywords "
    "version embargo_until limits validation validator_flags grading scoring languages allow_file_writing "
    "constants";
constexpr std::string_view known_kinds =
    "pass-fail scoring interactive multi-pass submit-answer default custom score";

Strings words_in(const Node* node) {
    Strings words;
    for (const Node& item : Reader::list(node)) {
        for (const std::string_view word : split_words(item.text)) words.emplace_back(word);
    }
    return words;
}

std::string config_file_in(const std::string& folder) {
    return !os::exists(folder + "/problem.yaml") && os::exists(folder + "/problem.yml") ? "problem.yml"
                                                                                        : "problem.yaml";
}

class IcpcReader {
public:
    explicit IcpcReader(const std::string& folder)
        : package_(folder), root_(package_.yaml(config_file_in(folder))) {}

    Problem read() {
        package_.warn_of_unknown_keys(root_, known_keys);
        read_type();
        read_constants();
        read_statements();
        read_limits();
        read_domjudge_files();
        read_languages_and_includes();
        read_output_validators();
        read_input_validators();
        read_icpc_data(package_, config_);
        read_icpc_submissions(package_, config_);
        for (const std::string name : {"static_validator", "input_visualizer", "output_visualizer"}) {
            if (package_.has(name))
                package_.warn({package_.path(name)}, name + " is not supported, and is not run");
        }
        return package_.finish();
    }

private:
    std::string text_of(const std::string& name) const {
        return package_.has(name) ? decode_text(os::read_user_file(package_.path(name), 8_MiB)).value_or("")
                                  : "";
    }

    void read_type() {
        const Node* version = root_.find("problem_format_version");
        config_.is_legacy = version == nullptr || version->text.starts_with("legacy");
        if (!config_.is_legacy && !version->text.starts_with("2023-07") && version->text != "2025-09")
            package_.warn(version->location, "the format version " + in_quotes(version->text) +
                                                 " is unknown, and is read as 2025-09");
        for (const char* key : {"type", "validation"}) {
            for (const std::string& word : words_in(root_.find(key))) {
                kinds_.push_back(word);
                if (!contains(split_words(known_kinds), word))
                    reader_.error(root_.find(key)->location,
                                  "problems of the kind " + in_quotes(word) + " are not supported",
                                  "check its spelling");
            }
        }
        config_.is_scoring = contains(kinds_, "scoring");
        config_.validator_scores = config_.is_scoring && contains(kinds_, "score");
        config_.validator_flags = read_icpc_words(package_, root_.find("validator_flags"));
        problem_.is_output_only = contains(kinds_, "submit-answer");
        if (problem_.is_output_only && contains(kinds_, "interactive"))
            reader_.error(root_.location, "a submit-answer problem cannot be interactive",
                          "keep one of the two");
        for (const char* key : {"grading", "scoring"}) {
            const Node* objective = root_.find(key) != nullptr ? root_.find(key)->find("objective") : nullptr;
            if (reader_.choice(objective, "max min") == 1U) problem_.has_full_marks = false;
        }
    }

    void read_constants() {
        if (root_.find("constants") == nullptr) return;
        for (const Node& constant : root_.find("constants")->items) {
            const Node* value = constant.is_map() ? constant.find("value") : &constant;
            for (const char* ending : {"", ".value"})
                problem_.constants[constant.key + ending] = value != nullptr ? value->text : "";
            for (const Node& variant : constant.items)
                problem_.constants[constant.key + "." + variant.key] = variant.text;
        }
    }

    void read_statements() {
        read_icpc_statements(package_);
        const Node* name = root_.find("name");
        if (name != nullptr && !name->items.empty())
            name = name->find("en") != nullptr ? name->find("en") : name->items.data();
        if (name != nullptr && !name->text.empty()) problem_.title = name->text;
    }

    std::optional<double> number(const Node* node) {
        if (node == nullptr) return std::nullopt;
        if (const auto value = parse_real(node->text); value > 0.0 && value <= 1e6) return value;
        reader_.expected(*node, "a number above 0", "write it with no unit");
        return std::nullopt;
    }

    static Duration seconds(double count) {
        return std::max<Duration>(1ms, std::chrono::round<Duration>(1s * count));
    }

    void read_limits() {
        const Node none;
        const Node& limits = root_.find("limits") != nullptr ? *root_.find("limits") : none;
        package_.warn_of_unknown_keys(limits,
                                      "time_limit time_resolution time_multipliers time_multiplier "
                                      "time_safety_margin memory output validation_time validation_passes");
        const auto mebibytes = [](double count) {
            return Bytes{static_cast<std::uint64_t>(count * (1 << 20))};
        };
        problem_.limits.memory = mebibytes(number(limits.find("memory")).value_or(2048));
        if (const auto output = number(limits.find("output"))) problem_.limits.output = mebibytes(*output);
        validation_time_ = seconds(number(limits.find("validation_time")).value_or(60));
        if (contains(kinds_, "multi-pass"))
            problem_.max_passes =
                static_cast<int>(reader_.integer(limits.find("validation_passes"), 1, 1000).value_or(2));

        const Node* multipliers = limits.find("time_multipliers");
        const Node* factor =
            multipliers != nullptr ? multipliers->find("ac_to_time_limit") : limits.find("time_multiplier");
        problem_.time_rule = {number(factor).value_or(config_.is_legacy ? 5 : 2),
                              seconds(number(limits.find("time_resolution")).value_or(1))};
        if (const Node* limit = limits.find("time_limit")) set_time_limit(limit->text, limit->location);
    }

    /// The first that is stated stands.
    void set_time_limit(std::string_view text, const Location& at) {
        const auto count = parse_real(trim(text));
        if (!(count > 0.0 && count <= 3600.0))
            return reader_.error(at, in_quotes(trim(text)) + " is not a time limit",
                                 "write a number of seconds");
        if (problem_.time_rule) problem_.limits.time = seconds(*count);
        if (problem_.limits.time != seconds(*count))
            package_.warn(
                at, "this time limit differs from the one that is used, " + to_string(problem_.limits.time));
        problem_.time_rule.reset();
    }

    void read_domjudge_files() {
        if (package_.has(".timelimit")) set_time_limit(text_of(".timelimit"), {package_.path(".timelimit")});
        static const Regex setting(
            R"re(^[\h]*([\w-]+)\h*=\h*(?|"([^"]*)"|'([^']*)'|(.*?))\h*(?:\h[#;].*)?$)re");
        const std::string ini = text_of("domjudge-problem.ini");
        Location at{package_.path("domjudge-problem.ini")};
        for (const std::string_view line : split(ini, '\n')) {
            ++at.line;
            const auto match = setting.find(line);
            if (!match || match->at(2).empty()) continue;
            const std::string key = lower_case(match->at(1));
            if (key == "timelimit") set_time_limit(match->at(2), at);
            if (key == "name" && root_.find("name") == nullptr) problem_.title = match->at(2);
            if (key.starts_with("special_") && !package_.has("output_validators") &&
                !package_.has("output_validator"))
                reader_.error(at,
                              key + " names a program on a DOMjudge server, which the package does not hold",
                              "add it under output_validators/");
        }
    }

    void read_languages_and_includes() {
        // Kattis and DOMjudge run Python on PyPy, and the limits were set for that.
        auto languages = std::make_shared<Languages>(*problem_.languages);
        const ToolSearch pypy = require_language(*languages, "pypy", {}).tool;
        ToolSearch& python = std::ranges::find(*languages, "python", &Language::name)->tool;
        python.names.insert(python.names.begin(), pypy.names.begin(), pypy.names.end());
        python.reads.insert(python.reads.end(), pypy.reads.begin(), pypy.reads.end());
        problem_.languages = languages;

        const Strings allowed = words_in(root_.find("languages"));
        for (const std::string& code : contains(allowed, "all") ? Strings() : allowed) {
            const Language* language = find_language(*languages, code);
            problem_.allowed_languages.push_back(language != nullptr ? language->name : code);
        }
        for (const std::string& code : package_.names_in("include")) {
            const Language* language = find_language(*languages, code);
            const std::string path = package_.path("include/" + code);
            if (language != nullptr || code == "default")
                problem_.included_files.push_back(
                    {language != nullptr ? language->name : "", {path}, {path}, true});
            // An included grader commonly runs the submission as a child.
            problem_.limits.processes = 16;
        }
        share_python_files(problem_);
    }

    /// Each file or folder in it that is a program.
    Strings programs_in(const std::string& folder) {
        Strings programs;
        for (const std::string& name : package_.names_in(folder)) {
            const std::string extension = os::extension_of(name);
            const std::string path = package_.path(folder + "/" + name);
            if (os::is_folder(path) || language_of_extension(*problem_.languages, extension) != nullptr) {
                programs.push_back(folder + "/" + name);
            } else if (extension == ".ctd" || extension == ".viva") {
                package_.note({path}, (extension == ".ctd" ? "Checktestdata" : "VIVA") +
                                          std::string(" is not supported, so this validator is not run"));
            } else if (!contains(split_words(".h .hpp .md .txt .bin .exe .out .o .pyc .class"), extension)) {
                const std::string message = "this is in no language that is known here";
                folder.starts_with("input")
                    ? package_.note({path}, message + ", and is not run")
                    : reader_.error({path}, message,
                                    "the problem cannot be judged without it; remove it if it is no program");
            }
        }
        return programs;
    }

    void read_output_validators() {
        const Strings inside = package_.names_in("output_validator");
        Strings programs = inside.empty() ? programs_in("output_validators") : Strings{"output_validator"};
        if (inside.size() == 1 && os::is_folder(package_.path("output_validator/" + inside[0])))
            programs = {"output_validator/" + inside[0]};
        const bool is_interactive = contains(kinds_, "interactive");
        const bool needs_one = contains(kinds_, "custom") || is_interactive || contains(kinds_, "multi-pass");
        if (needs_one && programs.empty())
            return reader_.error(
                root_.location,
                "this problem needs its own output validator, and the package has none that can be run",
                "add it; comparing with the answers would reject right outputs");
        if (!needs_one && !programs.empty() && root_.find("validation") != nullptr)
            return package_.warn({package_.path(programs[0])},
                                 "this output validator is not used, because 'validation' is not 'custom'");
        if (!needs_one && !programs.empty() && config_.is_legacy)
            package_.warn({package_.path(programs[0])},
                          "this output validator is used, though 'validation: custom' is missing");
        for (const std::string& name : programs) {
            const OutputValidator validator{package_.program(name), Protocol::icpc,
                                            config_.is_scoring ? ScoreUnit::points : ScoreUnit::ignored,
                                            config_.validator_scores, validation_time_};
            if (!is_interactive) {
                problem_.checkers.push_back(validator);
            } else if (!problem_.interactor) {
                problem_.interactor = validator;
            } else {
                package_.warn(validator.program.location,
                              "only the first output validator can interact, so this one is not run");
            }
        }
        if (const Strings graders = programs_in("graders"); !graders.empty())
            problem_.grader = package_.program(graders[0]);
    }

    void read_input_validators() {
        for (const char* folder : {"input_validators", "input_format_validators"}) {
            for (const std::string& name : programs_in(folder))
                problem_.validators.push_back({package_.program(name), true});
        }
    }

    Package package_;
    Problem& problem_ = package_.problem;
    Reader& reader_ = package_.reader;
    const Node root_;
    IcpcConfig config_;
    /// The words of `type` and `validation`.
    Strings kinds_;
    Duration validation_time_{};
};

}  // namespace

bool is_icpc_package(const std::string& folder) {
    const auto has = [&](const char* name) { return os::exists(os::resolve(folder, name)); };
    if (!has(config_file_in(folder).c_str()))
        return has("domjudge-problem.ini") ||
               (has("data/secret") && (has("submissions") || has(".timelimit")));
    Diagnostics unused;
    const Node root = read_yaml(os::resolve(folder, config_file_in(folder)), unused);
    for (const char* own_key : {"format", "tests", "samples", "groups", "reference", "input", "function"}) {
        if (root.find(own_key) != nullptr) return false;
    }
    return has("data") || root.find("problem_format_version") != nullptr;
}

Problem read_icpc_package(const std::string& folder) { return IcpcReader(folder).read(); }

}  // namespace judge::formats
