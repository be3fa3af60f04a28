// Shell completions, written from the command and option tables.
#include "cli/command.h"

#include <string.h>

#include "cli/invocation.h"

static bool takes_file(const struct option *option)
{
    return option->type == OPTION_FILE || option->type == OPTION_FILES;
}

static void add_bash_command(const struct command *command, struct buffer *out)
{
    struct command_option *options;
    const size_t count = command_options(command, out->arena, &options);
    struct buffer names = {.arena = out->arena};
    buffer_printf(out, "    %s)\n        case $previous in\n", command->name);
    for (size_t i = 0; i < count; i++) {
        const struct option *option = &options[i].option;
        buffer_printf(&names, " --%s", option->name);
        if (option->type == OPTION_FLAG)
            continue;
        buffer_printf(out, option->letter ? "        --%s | -%c) " : "        --%s) ", option->name,
                      option->letter);
        if (takes_file(option))
            buffer_add_text(out, "return ;;\n");
        else
            buffer_printf(out, "words='%s' ;;\n",
                          option->choices ? join_words(out->arena, option->choices, " ") : "");
    }
    buffer_printf(
        out, "        *) [[ $current == -* ]] && words='%s' || words='%s' ;;\n        esac ;;\n",
        buffer_text(&names),
        command->operand_choices ? join_words(out->arena, command->operand_choices, " ") : "");
}

static void add_bash(struct buffer *out)
{
    buffer_add_text(
        out, "_wirebake()\n{\n    local current=$2 previous=$3 words=\n"
             "    case $((COMP_CWORD > 1))${COMP_WORDS[1]} in 1*) ;; *) words='--help --version");
    for (size_t i = 0; i < command_count; i++)
        buffer_printf(out, " %s", commands[i]->name);
    buffer_add_text(out, "' ;; esac\n    [[ $words ]] || case ${COMP_WORDS[1]} in\n");
    for (size_t i = 0; i < command_count; i++)
        add_bash_command(commands[i], out);
    buffer_add_text(out, "    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n}\n"
                         "complete -o default -F _wirebake wirebake\n");
}

// Inside single quotes, and inside the brackets and colons of an _arguments specification.
static void add_zsh_text(const char *text, struct buffer *out)
{
    for (; *text; text++) {
        if (*text == '\'')
            buffer_add_text(out, "'\\''");
        else
            buffer_printf(out, strchr("[]:\\", *text) ? "\\%c" : "%c", *text);
    }
}

static void add_zsh_option(const struct option *option, struct buffer *out)
{
    buffer_printf(out, option->letter ? " \\\n        '*'{--%s,-%c}'[" : " \\\n        '*--%s[",
                  option->name, option->letter);
    add_zsh_text(option->help, out);
    if (option->choices)
        buffer_printf(out, "]:choice:(%s)'", join_words(out->arena, option->choices, " "));
    else
        buffer_add_text(out, option->type == OPTION_FLAG ? "]'"
                             : takes_file(option)        ? "]:file:_files'"
                                                         : "]:value: '");
}

static void add_zsh(struct buffer *out)
{
    buffer_add_text(out, "#compdef wirebake\n\nlocal -a subcommands=(\n");
    for (size_t i = 0; i < command_count; i++) {
        buffer_printf(out, "    '%s:", commands[i]->name);
        add_zsh_text(commands[i]->about, out);
        buffer_add_text(out, "'\n");
    }
    buffer_add_text(out, ")\n(( CURRENT == 2 )) && { _describe command subcommands; return }\n"
                         "shift words\n(( CURRENT-- ))\ncase $words[1] in\n");
    for (size_t i = 0; i < command_count; i++) {
        const struct command *command = commands[i];
        struct command_option *options;
        const size_t count = command_options(command, out->arena, &options);
        buffer_printf(out, "%s)\n    _arguments", command->name);
        for (size_t j = 0; j < count; j++)
            add_zsh_option(&options[j].option, out);
        if (command->operand_choices)
            buffer_printf(out, " \\\n        '1:choice:(%s)'",
                          join_words(out->arena, command->operand_choices, " "));
        buffer_add_text(out, " \\\n        '*:file:_files' ;;\n");
    }
    buffer_add_text(out, "esac\n");
}

static bool write_completions(const struct invocation *invocation, struct results *results,
                              struct job *job)
{
    if (invocation->operands.count > 1)
        return job_fail_usage(job, "completions takes one shell at a time");
    (strcmp(invocation->operands.items[0], "bash") == 0 ? add_bash : add_zsh)(&results->text);
    return true;
}

const struct command completions_command = {
    .name = "completions",
    .operands = "bash|zsh",
    .about = "Print a shell's completions",
    .examples = "source <(wirebake completions bash)\n",
    .operand_choices = (const char *const[]){"bash", "zsh", nullptr},
    .run = write_completions,
};
