#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/json.h"
#include "base/parallel.h"
#include "base/staging.h"
#include "base/text.h"
#include "support/test.h"

static struct bytes bytes_of(const char *text)
{
    return (struct bytes){(const uint8_t *)text, strlen(text)};
}

TEST(a_list_keeps_its_items_as_it_grows_among_other_allocations)
{
    struct arena arena = {0};
    LIST(int) squares = {0};
    for (int i = 0; i < 1000; i++) {
        void *other = arena_alloc(&arena, 1, 8);
        LIST_PUSH(&arena, &squares, i * i);
        arena_release(&arena, i % 2 ? other : nullptr);
    }
    ck_assert_uint_eq(squares.count, 1000);
    ck_assert_int_eq(squares.items[999], 998001);
    ck_assert_int_eq(squares.items[12], 144);
    arena_free(&arena);
}

static const struct {
    const char *bytes;
    size_t size;
} encodings[] = {
    {"v \xc3\xa9", 4},
    {"\xef\xbb\xbfv \xc3\xa9", 7},
    {"\xff\xfev\0 \0\xe9\0", 8},
    {"\xfe\xff\0v\0 \0\xe9", 8},
    {"\xff\xfe\0\0v\0\0\0 \0\0\0\xe9\0\0\0", 16},
    {"\0\0\xfe\xff\0\0\0v\0\0\0 \0\0\0\xe9", 16},
};

TEST_EACH(text_reads_the_same_in_every_encoding, COUNT_OF(encodings))
{
    struct bytes text;
    write_bytes("text", encodings[_i].bytes, encodings[_i].size);
    ck_assert(file_read_text(test_job(), "text", 100, &text));
    ck_assert_str_eq((const char *)text.data, "v \xc3\xa9");
    ck_assert_uint_eq(text.size, 4);
}

TEST(damaged_text_is_refused_with_its_line)
{
    struct bytes text;
    write_bytes("nul", "a\r\nb\rc\0", 7);
    write_bytes("half", "\xff\xfe\n\0v", 5);
    ck_assert(!file_read_text(test_job(), "nul", 100, &text));
    ck_assert(!file_read_text(test_job(), "half", 100, &text));
    ck_assert_uint_eq(test_job()->messages.items[0].line, 3);
    ck_assert_uint_eq(test_job()->messages.items[1].line, 2);
}

TEST(only_ordinary_files_within_the_limit_are_read)
{
    static const char *const paths[] = {"pipe", "folder", "/dev/zero", "large", "absent"};
    static const char *const causes[] = {"pipe", "directory", "device", "limit", "No such file"};
    run_ok("mkfifo pipe && mkdir folder && echo 0123456789 >large");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct bytes bytes;
        ck_assert(!file_read(test_job(), paths[i], 10, &bytes));
        assert_contains(test_job()->messages.items[i].text, causes[i]);
    }
    ck_assert_uint_eq(test_job()->files_read.count, 0);
}

TEST(a_child_process_cannot_drop_its_parents_outputs)
{
    static struct staging staging;
    ck_assert(staging_add(&staging, "a.txt", bytes_of("kept"), test_job()));
    if (fork() == 0) {
        staging_drop(&staging, nullptr);
        _exit(EXIT_SUCCESS);
    }
    wait(nullptr);
    ck_assert(staging_commit(&staging, test_job()));
    ck_assert_str_eq(run_ok("ls -A; cat a.txt"), "a.txt\nkept");
}

TEST(printable_text_keeps_letters_and_escapes_the_rest)
{
    ck_assert_str_eq(
        text_printable(test_arena(),
                       "\xc3\xa9\xf0\x9f\x9a\x80\033[2J\n\xc2\x9b\xc0\x80\xed\xa0\x80\xe9"),
        "\xc3\xa9\xf0\x9f\x9a\x80\\x1b[2J\\x0a\\xc2\\x9b\\xc0\\x80\\xed\\xa0\\x80\\xe9");
    ck_assert_str_eq(text_printable(test_arena(), "\xf4\x90\x80\x80"), "\\xf4\\x90\\x80\\x80");
}

TEST(a_character_is_named_by_itself_where_it_can_be_printed)
{
    ck_assert_str_eq(character_name(0x1f680, test_arena()), "'\xf0\x9f\x9a\x80' (U+1F680)");
    ck_assert_str_eq(character_name('\n', test_arena()), "U+000A");
    ck_assert_str_eq(character_name(0xd800, test_arena()), "U+D800");
}

static const struct {
    const char *text;
    uint32_t line;
    const char *cause;
} bad_json[] = {
    {" \n", 2, "empty"},
    {"{\"a\":\n[1,\n1e999]}", 3, "too large"},
    {"{\"a\": \"\\\"{\",\n\"b\": {},\n\"a\": 2}", 3, "given twice"},
    {"[1,\n2,]", 2, "no comma before"},
    {"{\"a\": 1,\n}", 2, "no comma before"},
    {"{\"a\": 1}\nmore", 2, "follows the end"},
    {"{\n// Note\n}", 2, "no comments"},
    {"{\n'a': 1}", 2, "double quotes"},
    {"[[1],\n[2]", 2, "too soon"},
    {"[1,\n-Infinity]", 2, "not finite"},
    {"```json\n[1]\n```", 1, "Markdown"},
};

TEST_EACH(bad_json_is_refused_with_its_line_and_cause, COUNT_OF(bad_json))
{
    struct json_file file;
    ck_assert(!json_parse(test_job(), "a.json", bytes_of(bad_json[_i].text), &file));
    const struct message *error = job_find(test_job(), SEVERITY_ERROR);
    assert_contains(error->text, bad_json[_i].cause);
    ck_assert_uint_eq(error->line, bad_json[_i].line);
}

static void count_visit(void *context, size_t index, unsigned worker)
{
    ((unsigned *)context)[index] += worker < 5 ? 1 : 100;
}

TEST(a_parallel_loop_visits_each_index_once)
{
    unsigned visits[1000] = {0};
    parallel_for(5, COUNT_OF(visits), count_visit, visits);
    parallel_for(0, COUNT_OF(visits), count_visit, visits);
    for (size_t i = 0; i < COUNT_OF(visits); i++)
        ck_assert_uint_eq(visits[i], 2);
}
