#include "cli/words.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"

#define OPTIONS_FILE_LIMIT ((size_t)1 << 20)
#define OPTIONS_FILE_COUNT 256

static bool is_line_end(char character)
{
    return character == '\0' || character == '\n' || character == '\r';
}

// A # starts a comment, except that in an option's value it may start a colour.
static void skip_to_word(struct word *file, bool wants_value)
{
    for (const char *place = file->text;; place++) {
        if (*place == '#' && !(wants_value && isxdigit((uint8_t)place[1])))
            place += strcspn(place, "\r\n");
        file->line += *place == '\n' || (*place == '\r' && place[1] != '\n');
        const bool continues_line = *place == '\\' && is_line_end(place[1]);
        if (!isspace((uint8_t)*place) && !continues_line) {
            file->text = place;
            return;
        }
    }
}

// Quotes group, and backslashes are plain, as in a Windows path.
static bool take_word(struct job *job, struct word *file, bool wants_value, struct word *word)
{
    skip_to_word(file, wants_value);
    *word = (struct word){nullptr, file->file, file->line};
    if (!*file->text)
        return true;
    struct buffer text = {.arena = &job->arena};
    char quote = '\0';
    for (; !is_line_end(*file->text) && (quote || !isspace((uint8_t)*file->text)); file->text++) {
        if (!quote && (*file->text == '"' || *file->text == '\''))
            quote = *file->text;
        else if (*file->text == quote)
            quote = '\0';
        else
            buffer_add(&text, file->text, 1);
    }
    word->text = buffer_text(&text);
    return !quote || word_fail(job, word, "a %c is left open; close it on the same line", quote);
}

static bool take(struct words *words, bool wants_value, struct word *word)
{
    if (words->depth)
        return take_word(words->job, &words->open_files[words->depth - 1], wants_value, word);
    *word = (struct word){*words->arguments};
    words->arguments += word->text != nullptr;
    return true;
}

bool words_next_value(struct words *words, struct word *word)
{
    return take(words, true, word);
}

static bool open_file(struct words *words, const struct word *word)
{
    const char *path = word->text + 1;
    struct bytes text;
    if (words->depth == OPTIONS_FILE_DEPTH || words->files_opened++ == OPTIONS_FILE_COUNT)
        return word_fail(words->job, word,
                         "options files go past the limit of %d deep or %d in "
                         "all; does %s name itself?",
                         OPTIONS_FILE_DEPTH, OPTIONS_FILE_COUNT, path);
    if (!file_read_text(words->job, path, OPTIONS_FILE_LIMIT, &text))
        return false;
    words->open_files[words->depth++] = (struct word){(const char *)text.data, path, 1};
    return true;
}

bool words_next(struct words *words, struct word *word)
{
    while (take(words, false, word)) {
        if (!word->text && words->depth)
            words->depth--;
        else if (!word->text || words->only_operands || word->text[0] != '@' || !word->text[1])
            return true;
        else if (!open_file(words, word))
            break;
    }
    return false;
}
