#include <fmt/core.h>

#include <map>

#include "judge/apps/cli/commands.hpp"
#include "judge/common/base/bundled.hpp"
#include "judge/common/base/errors.hpp"
#include "judge/common/base/printable.hpp"

namespace judge::cli {
namespace {

using Manual = std::vector<CommandHelp>;

std::string roff(std::string_view text) {
    return "\\&" + replace_all(replace_all(text, "-", "\\-"), "'", "\\(aq");
}

std::string man_page(const Manual& manual) {
    std::string page = fmt::format(
        ".TH JUDGE 1 \"\" \"judge {}\"\n.SH NAME\njudge \\- grade programs against hidden tests, in a "
        "sandbox\n"
        ".SH SYNOPSIS\n.B judge\n.I COMMAND\n[\\fIARGUMENTS\\fR]\n.SH COMMANDS\n",
        judge_version());
    for (const CommandHelp& command : manual) {
        page += ".SS " + command.name + "\n" + roff(command.summary) + ".\n.IP\n.EX\n" +
                roff(command.example) + "\n.EE\n";
        for (const ArgumentHelp& argument : command.arguments)
            page += ".TP\n.B " + roff(trim(argument.name + " " + argument.value)) + "\n" +
                    roff(argument.help) + "\n";
    }
    return page + ".SH EXIT STATUS\n" + std::string(exit_codes) +
           "\n.SH SEE ALSO\nThe whole manual is in share/doc/judge, beside the folder that holds the "
           "program.\n";
}

std::string bash_completion(const Manual& manual) {
    std::string names = "--help --version";
    std::string cases;
    for (const CommandHelp& command : manual) {
        names += " " + command.name;
        cases += "        " + command.name + ") words='--help";
        for (const ArgumentHelp& argument : command.arguments)
            cases += argument.is_option() ? " " + argument.name : "";
        cases += "' ;;\n";
    }
    return fmt::format(R"(_judge() {{
    local words=
    case ${{COMP_WORDS[1]}} in
{}    esac
    [[ $2 == -* ]] || words=
    ((COMP_CWORD > 1)) || words='{}'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _judge judge
)",
                       cases, names);
}

std::string zsh_completion(const Manual& manual) {
    const auto quoted = [](std::string_view text) { return " '" + replace_all(text, "'", "'\\''") + "'"; };
    std::string names;
    std::string cases;
    for (const CommandHelp& command : manual) {
        names += quoted(command.name + ":" + command.summary);
        cases += "    " + command.name + ") _arguments";
        for (const ArgumentHelp& argument : command.arguments) {
            if (argument.is_option())
                cases += quoted(argument.name + "[" + argument.help + "]" +
                                (argument.value.empty() ? "" : ":value:_files"));
        }
        cases += " '*:file:_files' ;;\n";
    }
    return "#compdef judge\nlocal -a names=(" + names +
           " )\n((CURRENT > 2)) || { _describe command names; return }\nshift words\n((CURRENT--))\ncase "
           "$words[1] in\n" +
           cases + "esac\n";
}

std::string fish_completion(const Manual& manual) {
    const auto described = [](std::string_view text) {
        return " -d '" + replace_all(text, "'", "\\'") + "'\n";
    };
    std::string lines;
    for (const CommandHelp& command : manual) {
        lines +=
            "complete -c judge -f -n __fish_use_subcommand -a " + command.name + described(command.summary);
        for (const ArgumentHelp& argument : command.arguments) {
            if (!argument.is_option()) continue;
            lines += "complete -c judge -n '__fish_seen_subcommand_from " + command.name + "' -l " +
                     argument.name.substr(2) + (argument.value.empty() ? "" : " -r") +
                     described(argument.help);
        }
    }
    return lines;
}

struct ManualOptions {
    std::string form;

    void declare(Arguments& arguments) { arguments.positional("FORM", form, "man, bash, zsh or fish"); }
};

Exit print_manual(const ManualOptions& options) {
    const std::map<std::string, std::string (*)(const Manual&)> writers{
        {"man", man_page}, {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}};
    if (!writers.contains(options.form))
        throw UserError({}, "there is no form " + in_quotes(options.form), "write man, bash, zsh or fish");
    fmt::print("{}", writers.at(options.form)(help_for(all_commands())));
    return Exit::done;
}

}  // namespace

Command manual_command() {
    return {"manual", "", "judge manual man | man -l -", action_of<ManualOptions, print_manual>};
}

}  // namespace judge::cli
