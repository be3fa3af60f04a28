#include "cli/invocation.h"

#include <string.h>

#include "asset/place.h"
#include "cli/words.h"

struct parser {
    struct invocation *invocation;
    struct job *job;
    struct words words;
    struct command_option *options;
    size_t option_count;
};

// Before there is a command, only --help and the like are options.
static const struct command no_command = {.name = "COMMAND"};

static void adopt_command(struct parser *parser, const struct command *command)
{
    struct arena *arena = &parser->job->arena;
    parser->option_count = command_options(command, arena, &parser->options);
    parser->invocation->settings =
        command->defaults ? arena_copy(arena, command->defaults, 1, command->settings_size)
                          : arena_alloc(arena, 1, command->settings_size);
    parser->invocation->shared.target = command->default_target;
}

static bool take_command(struct parser *parser, const struct word *word)
{
    struct arena *arena = &parser->job->arena;
    if (strcmp(word->text, "help") == 0) {
        parser->invocation->shared.help = true;
        return true;
    }
    const char **names = ARENA_NEW(arena, const char *, command_count + 1);
    for (size_t i = 0; i < command_count; i++) {
        names[i] = commands[i]->name;
        if (strcmp(word->text, commands[i]->name) == 0) {
            parser->invocation->command = commands[i];
            adopt_command(parser, commands[i]);
            return true;
        }
    }
    const char *choices =
        arena_printf(arena, "; start with one of %s", join_words(arena, names, ", "));
    return word_fail(parser->job, word, "unknown command '%s'%s", word->text,
                     suggest(arena, word->text, names, "", choices));
}

static bool fail_unknown(const struct parser *parser, const struct word *word, const char *name)
{
    struct arena *arena = &parser->job->arena;
    const struct command *command = parser->invocation->command;
    const char **names = ARENA_NEW(arena, const char *, parser->option_count + 1);
    for (size_t i = 0; i < parser->option_count; i++)
        names[i] = parser->options[i].option.name;
    const char *help = command ? arena_printf(arena, "; see 'wirebake %s --help'", command->name)
                               : "; a command comes first, as in 'wirebake model ship.obj'";
    return word_fail(parser->job, word, "unknown option '%s'%s", word->text,
                     suggest(arena, name, names, "--", help));
}

static bool apply(struct parser *parser, const struct word *word,
                  const struct command_option *entry, const char *attached)
{
    const struct option *option = &entry->option;
    struct word value = {attached, word->file, word->line};
    if (option->type == OPTION_FLAG && attached)
        return word_fail(parser->job, word, "--%s takes no value", option->name);
    if (option->type != OPTION_FLAG && !attached && !words_next_value(&parser->words, &value))
        return false;
    void *settings = entry->shared ? &parser->invocation->shared : parser->invocation->settings;
    const char *expected =
        option_store(option, value.text ? value.text : "", settings, &parser->job->arena);
    if (expected && !value.text)
        return word_fail(parser->job, word, "--%s needs a value: %s", option->name, expected);
    return !expected || word_fail(parser->job, &value, "--%s takes %s, not '%s'", option->name,
                                  expected, value.text);
}

static bool take_long_option(struct parser *parser, const struct word *word)
{
    const char *equals = strchr(word->text, '=');
    const char *name = arena_printf(&parser->job->arena, "%.*s", (int)strcspn(word->text + 2, "="),
                                    word->text + 2);
    for (size_t i = 0; i < parser->option_count; i++) {
        if (strcmp(parser->options[i].option.name, name) == 0)
            return apply(parser, word, &parser->options[i], equals ? equals + 1 : nullptr);
    }
    return fail_unknown(parser, word, name);
}

static bool take_letters(struct parser *parser, const struct word *word)
{
    for (const char *letter = word->text + 1; *letter; letter++) {
        const struct command_option *entry = parser->options;
        while (entry < parser->options + parser->option_count && entry->option.letter != *letter)
            entry++;
        if (entry == parser->options + parser->option_count)
            return fail_unknown(parser, word, word->text + 1);
        if (entry->option.type != OPTION_FLAG)
            return apply(parser, word, entry, letter[1] ? letter + 1 : nullptr);
        apply(parser, word, entry, nullptr);
    }
    return true;
}

static bool take_word(struct parser *parser, const struct word *word)
{
    const bool only_operands = parser->words.only_operands;
    const char *text = word->text;
    // What a word processor or a web page makes of "--".
    if (!only_operands && (!strncmp(text, "\u2013", 3) || !strncmp(text, "\u2014", 3)))
        return word_fail(parser->job, word, "'%s' starts with a dash; type two hyphens", text);
    if (!only_operands && text[0] == '-' && text[1])
        return text[1] == '-' ? take_long_option(parser, word) : take_letters(parser, word);
    if (!parser->invocation->command)
        return take_command(parser, word);
    LIST_PUSH(&parser->job->arena, &parser->invocation->operands, text);
    return true;
}

static bool check_operands(const struct invocation *invocation, struct job *job)
{
    const struct command *command = invocation->command;
    if (!command)
        return job_fail_usage(job, "no command; see 'wirebake --help'");
    if (invocation->operands.count == 0)
        return job_fail_usage(job, "missing operand; the usage is 'wirebake %s %s'", command->name,
                              command->operands);
    // A command that compiles takes any number of like operands; for another, the choice is first.
    const size_t count = !command->operand_choices ? 0
                         : command->compile        ? invocation->operands.count
                                                   : 1;
    for (size_t i = 0; i < count; i++) {
        const char *operand = invocation->operands.items[i];
        const char *const *choice = command->operand_choices;
        while (*choice && strcmp(*choice, operand) != 0)
            choice++;
        if (!*choice)
            return job_fail_usage(job, "%s takes %s, not '%s'%s", command->name,
                                  join_words(&job->arena, command->operand_choices, "|"), operand,
                                  suggest(&job->arena, operand, command->operand_choices, "", ""));
    }
    return true;
}

bool invocation_parse(struct invocation *invocation, const char *const *arguments, struct job *job)
{
    *invocation = (struct invocation){.shared = {.bank = PLACE_UNSET, .address = PLACE_UNSET}};
    struct parser parser = {invocation, job, .words = {job, arguments}};
    adopt_command(&parser, &no_command);
    for (struct word word; words_next(&parser.words, &word);) {
        if (!word.text)
            return invocation->shared.help || invocation->shared.version ||
                   check_operands(invocation, job);
        if (!parser.words.only_operands && strcmp(word.text, "--") == 0)
            parser.words.only_operands = true;
        else if (!take_word(&parser, &word))
            break;
    }
    return false;
}
