// Users' text stays text, wherever it is written.
#include <stdlib.h>
#include <string.h>

#include "emit/emit.h"
#include "support/assets.h"
#include "support/samples.h"
#include "support/test.h"

#define AWKWARD                                                                                \
    "*/ \"it's\" $(x) # <script>alert(1)</script> /* \\\n#error one ?\?/\n.error\r#error two " \
    "\033[2J"                                                                                  \
    "\xe2\x80\xae \xff end\\"

static struct asset asset_with_awkward_note(const char *target)
{
    run_ok("wirebake lut sin --target %s -o a.bin", target);
    struct asset asset = read_asset("a.bin");
    asset_add_note(&asset, test_arena(), "credit", AWKWARD);
    asset_add_note(&asset, test_arena(), "long", format_text("%0500d", 0));
    return asset;
}

static void emit_file(void (*emit)(const struct asset *, const char *, struct buffer *),
                      const struct asset *asset, const char *path)
{
    struct buffer out = {.arena = test_arena()};
    emit(asset, "a", &out);
    assert_contains(out.data, "<script>alert(1)</script>");
    write_text(path, out.data);
}

TEST(a_note_cannot_leave_its_comment)
{
    const struct asset gba = asset_with_awkward_note("gba"), gbc = asset_with_awkward_note("gbc");
    emit_file(emit_c, &gba, "a.c");
    emit_file(emit_assembly, &gba, "a.S");
    emit_file(emit_assembly, &gbc, "gbc.s");
    run_ok(
        "gcc -std=c99 -Wall -Werror -c a.c && arm-none-eabi-gcc -Werror -c a.S && sdasgb -o gbc.s");
    ck_assert_str_eq(run_ok("sdcc -msm83 -c a.c 2>&1"), "");
}

// No control character but the line ends of the form itself, and nothing that is not UTF-8.
static void assert_plain(const char *path)
{
    run_ok("iconv -f UTF-8 -t UTF-8 '%s'", path);
    ck_assert_msg(!strpbrk(read_text(path), "\033\r") && !strstr(read_text(path), "\n#error") &&
                      !strstr(read_text(path), "\n.error") &&
                      !strstr(read_text(path), "\xe2\x80\xae"),
                  "raw text in %s", path);
}

TEST(a_credit_stays_text_in_every_form)
{
    cJSON *font = cJSON_Parse(read_text(source_path("sample-assets/fonts/arcade.json")));
    cJSON_DeleteItemFromObject(font, "credit");
    cJSON_AddStringToObject(font, "credit", AWKWARD);
    char *text = cJSON_Print(font);
    write_text("font.json", text);
    cJSON_free(text);
    cJSON_Delete(font);
    run_ok("wirebake font font.json --target gbc -o a.c -o b.h -o c.s -o a.asm -o a.json -o a.html "
           ">terminal");
    static const char *const forms[] = {"a.c",   "a.h",    "b.h",    "c.s",
                                        "a.asm", "a.json", "a.html", "terminal"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_plain(forms[i]);
    run_ok("gcc -Wall -Werror -fsyntax-only a.c a.h b.h && sdasgb -o c.s");
    ck_assert_str_eq(run_ok("grep -h alert a.asm | cut -c1"), ";\n");
    assert_contains(json_at(run_json("cat a.json"), "credit.0")->valuestring,
                    "\"it's\" $(x) # <script>");
    ck_assert(!strstr(read_text("a.html"), "<script>alert"));
}

TEST(the_names_of_materials_and_objects_stay_text_in_messages)
{
    write_text(
        "a.obj",
        "o \033[2J\xff\nusemtl \033[2J\xfe\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nmtllib \033[1m\n");
    run_ok("! wirebake model a.obj a.obj --object '\033]0;' 2>messages; wirebake model a.obj "
           ">>messages 2>&1");
    assert_plain("messages");
    assert_contains(read_text("messages"), "\\x1b[2J\\xff");
    assert_contains(read_text("messages"), "\\x1b[1m");
}

static const char *const obj_names[] = {"a b", "a #1", "a\"$b", "\xc3\xa9"};

TEST_EACH(an_obj_finds_its_materials_whatever_its_name, COUNT_OF(obj_names))
{
    run_ok("wirebake model " SAMPLE_SHIP
           " --hide none -o '%s.obj' && wirebake model --hide none --werror ./*.obj",
           obj_names[_i]);
}

static const char *const stems[][2] = {
    {"3 ships", "asset_3_ships_lut"}, {"int", "int_lut"},
    {"wb", "asset_wb_lut"},           {"a\"b*$#\n", "a_b_____lut"},
    {"\xc3\xa9", "asset_c3a9_lut"},
};

TEST_EACH(any_file_name_gives_a_symbol_that_compiles, COUNT_OF(stems))
{
    run_ok("wirebake lut sin -o '%s.c' && gcc -Wall -Werror -c ./*.c -o a.o", stems[_i][0]);
    assert_contains(run_ok("nm a.o"), format_text(" %s\n", stems[_i][1]));
}

static const char *const awkward_names[] = {"\"it's\" $(x) #", "<script>alert(1)",
                                            "a\n#error one\n.error", "3\\", "int"};

// The folder's name and the slash after it end a C comment.
TEST_EACH(the_names_of_a_model_and_its_material_stay_text_in_every_form, COUNT_OF(awkward_names))
{
    const char *material = "*/ </script><script>alert(1)</script> \"$(x)";
    setenv("STEM", format_text("a*/%s", awkward_names[_i]), 1);
    run_ok("mkdir 'a*'");
    write_text("a*/lib.mtl", format_text("newmtl %s\nKd 1 0 0\n", material));
    write_text(
        format_text("%s.obj", getenv("STEM")),
        format_text("mtllib lib.mtl\nusemtl %s\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", material));
    run_ok("wirebake model \"$STEM.obj\" --werror -o a.c -o b.s -o a.json -o a.html --depfile a.d "
           ">terminal");
    static const char *const forms[] = {"a.c", "a.h", "b.s", "a.json", "a.html", "a.d", "terminal"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_plain(forms[i]);
    run_ok("gcc -Wall -Werror -c a.c && arm-none-eabi-gcc -Werror -x assembler-with-cpp -c b.s");
    ck_assert_str_eq(run_ok("make -sf a.d 2>&1"), "");
    ck_assert_str_eq(json_at(run_json("cat a.json"), "tris.0.color")->valuestring, "#ff0000");
    ck_assert(!strstr(read_text("a.html"), "<script>alert"));
}

TEST(a_name_that_is_no_symbol_is_refused_with_one_that_is)
{
    run_fails(2, "try --name my_ship", "wirebake lut sin --name my-ship -o a.h");
    run_fails(2, "shorter --name", "wirebake lut sin -o a%0120d.h", 0);
}

TEST(a_file_name_stays_text_in_the_page_and_on_the_terminal)
{
    const char *name = "<img src=x onerror=\"a\">\033[2J\n&";
    run_ok("cp " INPUTS "/clean.obj '%s.obj'", name);
    assert_contains(run_ok("wirebake model ./*.obj -o a.html"), "\\x1b[2J\\x0a&.obj: model");
    ck_assert(!strstr(read_text("a.html"), "<img src=x"));
    assert_contains(read_text("a.html"), "<title>&#60;img src=x onerror=&#34;a&#34;&#62;");
    run_fails(1, "\\x1b[2J\\x0a&.json: error: ", "wirebake model '%s.json'", name);
}

static const char *const side_files[] = {"a b",     "a#b", "a$b$(c).x", "a:b",    "a;b=c",
                                         "a%b",     "a|c", "a*[b]",     "a\\b\\", "a\nb\tc",
                                         "a (1).x", "~a&", "export a"};

TEST_EACH(make_follows_a_depfile_whatever_the_names, COUNT_OF(side_files))
{
    const char *name = side_files[_i];
    write_text(name, "--entries 8");
    write_text("Makefile", "out.h:\n\t@echo stale\n-include out.d\n");
    run_ok("wirebake lut sin '@%s' -o out.h --depfile out.d && touch -d 2020-01-01 './%s'", name,
           name);
    ck_assert_str_eq(run_ok("make -s 2>&1"), "");
    ck_assert_str_eq(run_ok("touch -d 2010-01-01 out.h && make -s 2>&1"), "stale\n");
    ck_assert_str_eq(run_ok("touch out.h && rm './%s' && make -s 2>&1", name), "stale\n");
}

TEST_EACH(a_target_keeps_its_prerequisites_whatever_its_name, COUNT_OF(side_files))
{
    const char *name = side_files[_i];
    run_ok("cp " INPUTS "/clean.obj './%s.obj' && wirebake model ./*.obj -o %%.h --depfile out.d",
           name);
    write_text("Makefile", "all: ?*.h\n%.h::\n\t@echo stale\n-include out.d\n");
    ck_assert_str_eq(run_ok("make -s 2>&1"), "");
    ck_assert_str_eq(run_ok("touch -d 2010-01-01 ./*.h && make -s 2>&1"), "stale\n");
}

TEST(a_target_that_make_cannot_name_is_refused)
{
    run_ok("cp " INPUTS "/clean.obj 'a%%b=c.obj'");
    run_fails(2, "make cannot name 'a%b=c.h'", "wirebake model ./*.obj -o %%.h --depfile out.d");
}
