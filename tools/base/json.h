// cJSON, held to strict JSON and with errors that name a line.
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include <cjson/cJSON.h>

#include "base/job.h"

#define JSON_SIZE_LIMIT ((size_t)32 << 20)

struct json_file {
    const char *path;
    struct bytes text;
    cJSON *root; // The caller's to cJSON_Delete().
};

// `text` is decoded and NUL-terminated. Every number in the result is finite, and no object
// repeats a key.
bool json_parse(struct job *job, const char *path, struct bytes text, struct json_file *file);
// In any letter case. A null counts as left out.
const cJSON *json_member(const cJSON *object, const char *key);
// Fails if a member has the key of an earlier one in another letter case, and so would be lost.
bool json_check_once(struct job *job, const struct json_file *file, const cJSON *object,
                     const cJSON *member);

// The line on which `item` starts. It scans the file, so it is for messages only.
uint32_t json_line_of(const struct json_file *file, const cJSON *item);
#define json_fail(job, file, item, ...) \
    job_fail((job), (file)->path, json_line_of((file), (item)), __VA_ARGS__)

#endif
