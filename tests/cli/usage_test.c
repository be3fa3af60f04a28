#include <string.h>

#include "cli/command.h"
#include "support/samples.h"
#include "support/test.h"

static const char *const mistakes[][2] = {
    {"", "no command"},
    {"modle a.obj", "unknown command 'modle'; did you mean 'model'?"},
    {"ship.obj", "start with one of model, atlas"},
    {"--target gba lut sin", "a command comes first"},
    {"model", "missing operand"},
    {"model a.obj --max-line 3", "did you mean '--max-lines'?"},
    {"atlas a.obj -budget 3", "did you mean '--budget'?"},
    {"lut sin --zzzzzz", "see 'wirebake lut --help'"},
    {"lut sine", "did you mean 'sin'?"},
    {"lut sin --entries", "--entries needs a value"},
    {"lut sin --entries 1.5", "a whole number"},
    {"lut sin --entries 4294967297", "a whole number"},
    {"lut sin --step nan", "a number such as"},
    {"lut sin --step 1,5", "a number such as 1.5"},
    {"lut sin --quiet=yes", "takes no value"},
    {"lut sin --target nes", "gba|gbc|gbdk, not 'nes'"},
    {"lut sin \u2013entries 8", "type two hyphens"},
    {"lut scale --sizes 8-2", "such as 2-8,10,12"},
    {"lut scale --sizes 2,,4", "such as 2-8,10,12"},
    {"lut scale --sizes 2-65", "such as 2-8,10,12"},
    {"atlas a.obj --budget 12Q", "such as 81700 or 256K"},
    {"atlas a.obj --palette red", "colours such as"},
    {"dump a.bin --pose 1,2", "three numbers"},
    {"lut sin -o a.txt", "end its name in .h .c"},
    {"lut sin -o a.h -o ./a.h", "written twice"},
    {"lut sin exp -o a.h", "would both write a.h"},
    {"lut sin exp -o %.h --name a", "both name their symbols A_"},
    {"lut sin --depfile a.d", "needs an output"},
    {"lut sin $(seq -f -o%g.c 1001)", "at most 1000 values, not '1001.c'"},
    {"completions bash zsh", "one shell"},
};

TEST_EACH(a_mistake_on_the_command_line_exits_2_and_says_what_to_do, COUNT_OF(mistakes))
{
    run_fails(2, mistakes[_i][1], "wirebake %s", mistakes[_i][0]);
    ck_assert_str_eq(run_ok("ls -A"), "");
}

TEST(options_can_be_spelled_in_the_usual_ways)
{
    run_ok("wirebake lut sin --entries 16 --first -3 -o a.bin");
    run_ok("wirebake lut --first=-3 -qj2 -ob.BIN --entries=0x10 --target GBA -- sin && cmp a.bin "
           "b.BIN");
    ck_assert_int_eq(json_count(run_json("wirebake dump --json a.bin"), "values"), 16);
}

TEST(an_options_file_reads_as_people_save_it)
{
    write_text("a.opts", "\xef\xbb\xbf# The table\r\n#--entries 3\r\nsin\t--entries   16 # "
                         "Few\r\n-o \"my table.bin\" \\\r\n@b.opts");
    write_text("b.opts", "--name 'x'\r--first\r-3");
    run_ok("wirebake lut @a.opts && wirebake lut sin --entries 16 --first -3 -o a.bin && cmp a.bin "
           "'my table.bin'");
}

TEST(a_mistake_in_an_options_file_names_its_line)
{
    write_text("a.opts", "sin\n\n--entries many\n");
    write_text("b.opts", "\n--name 'x\n");
    write_text("c.opts", "@c.opts");
    write_text("d.opts", "--entries");
    run_fails(2, "a.opts:3: error: --entries takes", "wirebake lut @a.opts");
    run_fails(2, "b.opts:2: error: a ' is left open", "wirebake lut @b.opts");
    run_fails(2, "does c.opts name itself?", "wirebake lut @c.opts");
    run_fails(2, "d.opts:1: error: --entries needs a value", "wirebake lut @d.opts 8 sin");
    run_fails(1, "e.opts: error: cannot open it", "wirebake lut @e.opts");
}

TEST(a_value_that_starts_with_an_at_sign_is_no_options_file)
{
    const cJSON *font =
        run_json("wirebake font -q " SAMPLE_FONT " --chars @A -o a.json && cat a.json");
    ck_assert_int_eq(json_count(font, "glyphs"), 2);
}

TEST(after_two_hyphens_every_word_is_an_input)
{
    run_ok("wirebake lut sin -o @a.bin -o ./-b.bin && wirebake dump -- @a.bin -b.bin");
}

TEST(help_fits_two_screens_and_has_examples)
{
    assert_contains(run_ok("wirebake --version"), "wirebake " WIREBAKE_VERSION);
    for (size_t i = 0; i < command_count; i++) {
        assert_contains(run_ok("wirebake --help"), commands[i]->about);
        const char *help = run_ok("wirebake %s --help", commands[i]->name);
        assert_contains(help, "Examples:\n");
        ck_assert_str_eq(help, run_ok("wirebake help %s", commands[i]->name));
        ck_assert_str_eq(run_ok("wirebake %s -h | awk 'length > 80 || NR > 56'", commands[i]->name),
                         "");
    }
}

static const char *manual_of(const char *page)
{
    return read_text(source_path(format_text("man/%s.1", page)));
}

static bool documents(const char *page, const char *option)
{
    return strstr(page, format_text("Fl -%s ", option)) ||
           strstr(page, format_text("Fl -%s\n", option));
}

TEST(the_manual_and_the_option_tables_list_the_same_options)
{
    for (size_t i = 0; i < command_count; i++) {
        const char *page = format_text("wirebake-%s", commands[i]->name);
        struct command_option *options;
        const size_t count = command_options(commands[i], test_arena(), &options);
        for (size_t j = 0; j < count; j++) {
            const char *name = options[j].option.name;
            ck_assert_msg(documents(manual_of(page), name) ||
                              documents(manual_of("wirebake"), name),
                          "%s lacks --%s", page, name);
        }
        ck_assert_str_eq(
            run_ok("sed -n 's/^\\.It Fl -\\([a-z-]*\\).*/\\1/p' \"$SOURCE/man/%s.1\" | while read "
                   "-r name; do "
                   "wirebake %s --help | grep -qe \" --$name\\b\" || echo \"$name\"; done",
                   page, commands[i]->name),
            "");
    }
}

static const char *completed(const char *words, int index, const char *current,
                             const char *previous)
{
    return run_ok(
        "bash -c 'source <(wirebake completions bash); COMP_WORDS=(wirebake %s); COMP_CWORD=%d; "
        "_wirebake wirebake \"%s\" \"%s\"; echo \"${COMPREPLY[*]}\"'",
        words, index, current, previous);
}

TEST(bash_completes_commands_options_and_choices)
{
    ck_assert_str_eq(completed("at", 1, "at", "wirebake"), "atlas\n");
    ck_assert_str_eq(completed("atlas --bu", 2, "--bu", "atlas"), "--budget\n");
    ck_assert_str_eq(completed("atlas --motion u", 3, "u", "--motion"), "upright\n");
    ck_assert_str_eq(completed("lut sq", 2, "sq", "lut"), "sqrt square\n");
    ck_assert_str_eq(completed("lut -o s", 3, "s", "-o"), "\n");
    assert_contains(run_ok("wirebake completions zsh"), ":choice:(gba gbc gbdk)'");
}

// script(1) gives the program a terminal.
TEST(colour_and_progress_are_for_terminals_only)
{
    ck_assert(!strchr(run("wirebake model a.obj b.obj").err, '\033'));
    const char *coloured =
        run("TERM=xterm script -qc 'wirebake model -j1 a.obj b.obj' /dev/null").out;
    assert_contains(coloured, "\033[31merror:");
    assert_contains(coloured, "] 1/2");
    const char *plain =
        run("TERM=xterm NO_COLOR=1 script -qc 'wirebake model a.obj' /dev/null").out;
    assert_contains(plain, "a.obj: error:");
    ck_assert(!strchr(plain, '\033'));
}
