#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/file.h"

#define LONGEST_REPORT 1500 // Check refuses long messages.

struct job *test_job(void)
{
    static struct job job = {.threads = 2};
    return &job;
}

struct arena *test_arena(void)
{
    static struct arena arena;
    return &arena;
}

static struct outcome run_command(const char *command)
{
    const char *out = format_text("%s.out", getenv("TEST_FOLDER"));
    const char *err = format_text("%s.err", getenv("TEST_FOLDER"));
    // NOLINTNEXTLINE(bugprone-command-processor): tests are written as shell commands.
    const int status = system(format_text("(%s\n) </dev/null >'%s' 2>'%s'", command, out, err));
    return (struct outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                            read_text(out), read_text(err)};
}

static const char *run_command_ok(const char *command)
{
    const struct outcome outcome = run_command(command);
    ck_assert_msg(outcome.status == 0, "`%.500s` gave status %d: %.*s", command, outcome.status,
                  LONGEST_REPORT, *outcome.err ? outcome.err : outcome.out);
    return outcome.out;
}

#define FORMAT_COMMAND(command, format)              \
    struct buffer command = {.arena = test_arena()}; \
    va_list arguments;                               \
    va_start(arguments, format);                     \
    buffer_vprintf(&(command), format, arguments);   \
    va_end(arguments)

struct outcome run(const char *format, ...)
{
    FORMAT_COMMAND(command, format);
    return run_command(command.data);
}

const char *run_ok(const char *format, ...)
{
    FORMAT_COMMAND(command, format);
    return run_command_ok(command.data);
}

const cJSON *run_json(const char *format, ...)
{
    static LIST(cJSON *) kept; // So that leak checks stay quiet.
    FORMAT_COMMAND(command, format);
    cJSON *root = cJSON_ParseWithOpts(run_command_ok(command.data), nullptr, true);
    ck_assert_msg(root, "`%.500s` printed no valid JSON", command.data);
    LIST_PUSH(test_arena(), &kept, root);
    return root;
}

void run_fails(int status, const char *message, const char *format, ...)
{
    FORMAT_COMMAND(command, format);
    const struct outcome outcome = run_command(command.data);
    ck_assert_msg(outcome.status == status && strstr(outcome.err, message),
                  "`%.500s` should give status %d and \"%s\", but gave %d: %.*s", command.data,
                  status, message, outcome.status, LONGEST_REPORT, outcome.err);
}

const char *source_path(const char *relative)
{
    return format_text("%s/%s", getenv("SOURCE"), relative);
}

const char *build_path(const char *relative)
{
    return format_text("%s/%s", getenv("BUILD"), relative);
}

void write_bytes(const char *path, const void *data, size_t size)
{
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file && fwrite(data, 1, size, file) == size && fclose(file) == 0,
                  "cannot write %s", path);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

struct bytes read_bytes(const char *path)
{
    static struct job reading;
    struct bytes bytes = {0};
    ck_assert_msg(file_read(&reading, path, FILE_SIZE_LIMIT, &bytes), "cannot read %s", path);
    return bytes;
}

const char *read_text(const char *path)
{
    return (const char *)read_bytes(path).data;
}

const cJSON *json_at(const cJSON *root, const char *path)
{
    const cJSON *item = root;
    for (const char *step = path; *step && item;) {
        char key[64];
        const size_t length = strcspn(step, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, step);
        item = cJSON_IsArray(item) ? cJSON_GetArrayItem(item, (int)strtol(key, nullptr, 10))
                                   : cJSON_GetObjectItemCaseSensitive(item, key);
        step += length + (step[length] == '.');
    }
    if (!item)
        ck_abort_msg("the JSON has no %s", path);
    return item;
}

double json_number(const cJSON *root, const char *path)
{
    const cJSON *item = json_at(root, path);
    if (!cJSON_IsNumber(item))
        ck_abort_msg("%s is no number", path);
    return cJSON_GetNumberValue(item);
}

int json_count(const cJSON *root, const char *path)
{
    return cJSON_GetArraySize(json_at(root, path));
}

void assert_contains(const char *text, const char *part)
{
    ck_assert_msg(strstr(text, part), "no \"%s\" in: %.*s", part, LONGEST_REPORT, text);
}
