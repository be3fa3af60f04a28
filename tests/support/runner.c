// Runs the tests whose file's path holds one of the arguments, or with none, all of the usual ones.
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/test.h"

#define TIMEOUT_SECONDS 300
#define SANITIZER_STATUS "99" // Their default of 1 would pass for a refusal of bad input.

struct registered {
    const TTest *test;
    int count;
};

static LIST(struct registered) tests;
static char root_folder[] = "/tmp/wirebake-test-XXXXXX";

void test_register(const TTest *test, int count)
{
    LIST_PUSH(test_arena(), &tests, (struct registered){test, count});
}

static void enter_empty_folder(void)
{
    char *folder = format_text("%s/XXXXXX", root_folder);
    ck_assert(mkdtemp(folder) && chmod(folder, 0755) == 0 && chdir(folder) == 0);
    setenv("TEST_FOLDER", folder, 1);
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

static bool is_wanted(const char *file, int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        if (strstr(file, argv[i]))
            return true;
    }
    // These have make targets of their own.
    return argc == 1 && !strstr(file, "tests/corpus/") && !strstr(file, "tests/browser/") &&
           !strstr(file, "tests/builds/");
}

static void prepare_environment(void)
{
    static const char *const inherited[] = {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "NO_COLOR",
                                            "CFLAGS",    "PREFIX", "DESTDIR"};
    for (size_t i = 0; i < COUNT_OF(inherited); i++)
        unsetenv(inherited[i]);
    setenv("PATH", format_text("%s:%s", getenv("BUILD"), getenv("PATH")), 1);
    setenv("ASAN_OPTIONS", "exitcode=" SANITIZER_STATUS ":allocator_may_return_null=1", 0);
    setenv("UBSAN_OPTIONS", "exitcode=" SANITIZER_STATUS ":print_stacktrace=1", 0);
}

static SRunner *gather(int argc, char **argv)
{
    SRunner *runner = srunner_create(nullptr);
    Suite *suite = suite_create("wirebake");
    for (size_t i = 0; i < tests.count; i++) {
        const TTest *test = tests.items[i].test;
        if (!is_wanted(test->file, argc, argv))
            continue;
        TCase *group = tcase_create(test->name);
        tcase_set_timeout(group, TIMEOUT_SECONDS);
        tcase_add_checked_fixture(group, enter_empty_folder, nullptr);
        tcase_add_loop_test(group, test, 0, tests.items[i].count);
        suite_add_tcase(suite, group);
    }
    srunner_add_suite(runner, suite);
    return runner;
}

int main(int argc, char **argv)
{
    if (!getenv("SOURCE") || !getenv("BUILD") || !mkdtemp(root_folder)) {
        fputs("Run the tests with `make test`.\n", stderr);
        return EXIT_FAILURE;
    }
    chmod(root_folder, 0755); // Some tests run the program as another user.
    prepare_environment();
    SRunner *runner = gather(argc, argv);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    nftw(root_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
