// The words of a command line, with each @file replaced by the words in it.
#ifndef CLI_WORDS_H
#define CLI_WORDS_H

#include "base/job.h"

#define OPTIONS_FILE_DEPTH 8

struct word {
    const char *text; // Null at the end.
    const char *file; // The options file that it came from, or null.
    uint32_t line;
};

struct words {
    struct job *job;
    const char *const *arguments;
    struct word open_files[OPTIONS_FILE_DEPTH]; // `text` is what is left of each.
    size_t depth, files_opened;
    bool only_operands; // After "--", no word is an option or an @file.
};

bool words_next(struct words *words, struct word *word);
// For an option's value, which is never an @file and never comes from outside the option's file.
bool words_next_value(struct words *words, struct word *word);

#define word_fail(job, word, ...) \
    ((job)->bad_usage = true, job_fail((job), (word)->file, (word)->line, __VA_ARGS__))

#endif
