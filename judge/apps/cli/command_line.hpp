#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "judge/common/base/text.hpp"

namespace CLI {
class App;
}

namespace judge::cli {

enum class Exit { done = 0, failed = 1, user_error = 2, judge_error = 3 };

/// The arguments of one command. CLI11 is slow to compile, so only command_line.cpp sees it.
/// The variables are filled in before the command's action is called.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_(app) {}

    void positional(const std::string& name, std::string& value, const std::string& help);
    void positional(const std::string& name, std::optional<std::string>& value, const std::string& help);
    void positional(const std::string& name, Strings& values, const std::string& help);
    /// `name` is like "--out DIR".
    void option(const std::string& name, std::optional<std::string>& value, const std::string& help);
    void required_option(const std::string& name, std::string& value, const std::string& help);
    void flag(const std::string& name, bool& value, const std::string& help);

private:
    CLI::App& app_;
};

using Action = std::function<Exit()>;

/// For `Command::declare`. `Options::declare` binds the arguments to members, and `Run` gets the result.
template <class Options, auto Run>
Action action_of(Arguments& arguments) {
    const auto options = std::make_shared<Options>();
    options->declare(arguments);
    return [options] { return Run(*options); };
}

struct Command {
    std::string name;
    /// Empty for one that is left out of the help.
    std::string summary;
    std::string example;
    /// Declares the arguments, and returns what to do with them.
    Action (*declare)(Arguments&);
};

inline constexpr std::string_view exit_codes =
    "0 accepted or done, 1 not accepted or a check failed, 2 a mistake in the call or a file, 3 a judge "
    "error.";

struct ArgumentHelp {
    std::string name;
    /// What an option takes, like "DIR". May be empty.
    std::string value;
    std::string help;

    bool is_option() const { return name.starts_with("--"); }
};

struct CommandHelp : Command {
    std::vector<ArgumentHelp> arguments;
};

/// Of those that are in the help.
std::vector<CommandHelp> help_for(const std::vector<Command>& commands);

/// The action of the command that was asked for, or one that prints help. Throws a UserError on a wrong call.
Action parse_command_line(int argc, char** argv, const std::vector<Command>& commands);

}  // namespace judge::cli
