#include <nlohmann/json.hpp>

#include "judge/common/base/bundled.hpp"
#include "judge/course/export/icpc.hpp"
#include "judge/course/export/input_syntax_json.hpp"
#include "judge/course/export/programs.hpp"
#include "judge/engine/toolchain/layout.hpp"

// Each validator is a folder with `build` and `run`, where `run` is a script that speaks the format's
// protocol and `validator.json` tells it what to do.

namespace judge::exporting {
namespace {

using Json = nlohmann::json;

std::string for_shell(const std::string& word) { return "'" + replace_all(word, "'", R"('\'')") + "'"; }

class ValidatorFolder {
public:
    ValidatorFolder(Bundle& bundle, std::string folder, const Problem& problem)
        : bundle_(bundle), folder_(std::move(folder)), problem_(problem) {}

    /// Returns its command, in which `{here}` stands for the folder.
    Strings add(const std::string& name, const AuthorProgram& program) {
        const toolchain::Sources sources = add_program(bundle_, folder_ + name + "/", problem_, program);
        const std::string language = sources.language != nullptr ? sources.language->name : "";
        Strings command{"{here}/" + name + "/program"};
        if (language == "python") {
            const std::string entry = sources.files.size() == 1
                                          ? sources.files[0].name
                                          : toolchain::lay_out(sources, std::nullopt).entry;
            command = {"python3", "{here}/" + name + "/" + entry};
        } else if (language == "c" || language == "cpp") {
            add_compile_step(name, sources);
        } else {
            throw UserError(program.location,
                            "only checkers and validators in C, C++ or Python can be exported",
                            "rewrite " + program.name + " in one of those");
        }
        command.insert(command.end(), program.arguments.begin(), program.arguments.end());
        return command;
    }

    void finish(const std::string& script, const Json& settings) {
        bundle_.add_text(folder_ + "build", build_, true);
        bundle_.add_text(folder_ + "run", std::string(bundled_text("course/export/scripts/" + script)), true);
        bundle_.add_text(folder_ + "validator.json", settings.dump(1) + "\n");
    }

private:
    void add_compile_step(const std::string& name, const toolchain::Sources& sources) {
        build_ +=
            sources.language->name == "c" ? "gcc -std=gnu17 -O2 -x c" : "g++ -std=gnu++20 -O2 -I. -x c++";
        for (const std::string& file : sources.files.size() == 1
                                           ? Strings{sources.files[0].name}
                                           : toolchain::lay_out(sources, std::nullopt).compiled)
            build_ += " " + for_shell(name + "/" + file);
        build_ += " -o " + name + "/program -lm\n";
        for (const toolchain::SourceFile& file : sources.files) {
            if (!contains(file.bytes, "judge/kit/") || std::exchange(has_kit_, true)) continue;
            for (const BundledFile& header : bundled_files()) {
                if (header.name.starts_with("kit/"))
                    bundle_.add_text(folder_ + "judge/" + std::string(header.name), std::string(header.text));
            }
        }
    }

    Bundle& bundle_;
    std::string folder_;
    const Problem& problem_;
    std::string build_ = "#!/bin/sh\nset -e\n";
    bool has_kit_ = false;
};

Json add_output_validator(ValidatorFolder& folder, const std::string& name,
                          const OutputValidator& validator) {
    return {{"command", folder.add(name, validator.program)},
            {"protocol", to_string(validator.protocol)},
            {"unit", to_string(validator.unit)}};
}

}  // namespace

void add_icpc_input_validators(Bundle& bundle, const Problem& problem) {
    ValidatorFolder folder(bundle, "input_validators/validator/", problem);
    Json settings{{"description", problem.input ? Json::parse(input_syntax_json(*problem.input)) : Json()},
                  {"commands", Json::array()}};
    for (const InputValidator& validator : problem.validators)
        settings["commands"].push_back(
            folder.add("rules" + std::to_string(settings["commands"].size() + 1), validator.program));
    folder.finish("input_validator.py", settings);
}

void add_icpc_output_validator(Bundle& bundle, const std::string& path, const Problem& problem) {
    ValidatorFolder folder(bundle, path, problem);
    Json settings{
        {"interactor",
         problem.interactor ? add_output_validator(folder, "interactor", *problem.interactor) : Json()},
        {"checkers", Json::array()},
        {"ignores_case", problem.comparison.ignores_case}};
    for (const OutputValidator& checker : problem.checkers)
        settings["checkers"].push_back(add_output_validator(
            folder, "checker" + std::to_string(settings["checkers"].size() + 1), checker));
    folder.finish("output_validator.py", settings);
}

}  // namespace judge::exporting
