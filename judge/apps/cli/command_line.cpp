#include "judge/apps/cli/command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fstream>
#include <iostream>

#include "judge/common/base/bundled.hpp"
#include "judge/common/base/errors.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::cli {
namespace {

CLI::Option* add_option(CLI::App& app, const std::string& name, auto& value, const std::string& help) {
    const auto take = [&value](const std::string& given) { value = given; };
    const auto words = split_words(name);
    return app.add_option_function<std::string>(std::string(words[0]), take, help)
        ->type_name(words.size() > 1 ? std::string(words[1]) : "");
}

/// CLI11 would only say that something was not expected.
void reject_unknown_words(const CLI::App& app, const Strings& words) {
    Strings known;
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    if (words.empty() || words[0].starts_with('-')) return;
    if (!contains(known, words[0]))
        throw UserError({}, "there is no command " + in_quotes(words[0]), suggest(words[0], known));
    known.clear();
    for (const CLI::Option* option : app.get_subcommand(words[0])->get_options()) {
        for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    for (std::size_t i = 1; i < words.size() && words[i] != "--"; ++i) {
        const std::string name = words[i].substr(0, words[i].find('='));
        if (name.starts_with("--") && !contains(known, name))
            throw UserError({}, "there is no option " + in_quotes(name), suggest(name, known));
    }
}

/// A student's file may be named `-x.c`, which is no option of ours.
Strings with_files_escaped(Strings words) {
    for (std::string& word : words) {
        if (word.starts_with('-') && !word.starts_with("--") && word != "-h" && std::ifstream(word).good())
            word.insert(0, "./");
    }
    return words;
}

Action print_action(const std::string& text) {
    return [text] {
        std::cout << text << std::flush;
        return Exit::done;
    };
}

}  // namespace

void Arguments::positional(const std::string& name, std::string& value, const std::string& help) {
    required_option(name, value, help);
}

void Arguments::positional(const std::string& name, std::optional<std::string>& value,
                           const std::string& help) {
    option(name, value, help);
}

void Arguments::positional(const std::string& name, Strings& values, const std::string& help) {
    const auto take = [&values](const CLI::results_t& given) {
        values = given;
        return true;
    };
    app_.add_option(name, take, help)->expected(1, 1 << 20)->allow_extra_args()->required();
}

void Arguments::option(const std::string& name, std::optional<std::string>& value, const std::string& help) {
    add_option(app_, name, value, help);
}

void Arguments::required_option(const std::string& name, std::string& value, const std::string& help) {
    add_option(app_, name, value, help)->required();
}

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
    app_.add_flag(name, value, help);
}

std::vector<CommandHelp> help_for(const std::vector<Command>& commands) {
    std::vector<CommandHelp> all;
    for (const Command& command : commands) {
        if (command.summary.empty()) continue;
        CLI::App parser;
        parser.set_help_flag();
        Arguments arguments(parser);
        command.declare(arguments);
        all.push_back({command});
        for (const CLI::Option* option : parser.get_options())
            all.back().arguments.push_back(
                {option->get_name(), option->get_type_name(), option->get_description()});
    }
    return all;
}

Action parse_command_line(int argc, char** argv, const std::vector<Command>& commands) {
    CLI::App app("Grades programs against hidden tests, in a sandbox.", "judge");
    app.set_version_flag("--version", "judge " + std::string(judge_version()));
    app.require_subcommand(0, 1);
    app.footer("Exit codes: " + std::string(exit_codes));

    std::vector<std::pair<CLI::App*, Action>> actions;
    for (const Command& command : commands) {
        CLI::App* parser =
            app.add_subcommand(command.name, command.summary)->footer("Example: " + command.example);
        if (command.summary.empty()) parser->group("");
        Arguments arguments(*parser);
        actions.emplace_back(parser, command.declare(arguments));
    }
    const Strings words = with_files_escaped({argv + 1, argv + argc});
    reject_unknown_words(app, words);
    try {
        Strings reversed(words.rbegin(), words.rend());
        app.parse(reversed);
    } catch (const CLI::CallForHelp&) {
        return print_action(app.help());
    } catch (const CLI::CallForVersion& version) {
        return print_action(std::string(version.what()) + "\n");
    } catch (const CLI::ParseError& error) {
        const std::string command =
            app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
        throw UserError({}, error.what(), "see 'judge " + command + "--help'");
    }
    for (const auto& [parser, action] : actions) {
        if (parser->parsed()) return action;
    }
    throw UserError({}, "no command was given", std::string(trim(app.help())));
}

}  // namespace judge::cli
