// The tarball, installed and used outside the checkout as the README and the guide say.
#include "support/emulator.h"
#include "support/test.h"

#define INSTALLED                                              \
    "unset BUILD; export PATH=\"$TEST_FOLDER/usr/bin:$PATH\" " \
    "PKG_CONFIG_PATH=\"$TEST_FOLDER/usr/share/pkgconfig\"; "

// The program under test stands in for a second build, which would take as long as all the tests.
static void install_from_tarball(const char *places)
{
    run_ok("make -C \"$SOURCE\" dist BUILD=\"$PWD\" && tar xf wirebake-" WIREBAKE_VERSION
           ".tar.gz && mv wirebake-" WIREBAKE_VERSION " source");
    run_ok(
        "cd source && make -n BUILD=build >/dev/null && mkdir -p build && cp \"$BUILD/wirebake\" "
        "build && make "
        "-o build/wirebake install %s",
        places);
}

static unsigned count_unlike(const struct image *screen, uint32_t color)
{
    unsigned count = 0;
    for (int i = 0; i < screen->width * screen->height; i++)
        count += screen->pixels[i] != color;
    return count;
}

static void assert_shows_a_moving_ship(const char *rom)
{
    struct emulator *emulator = emulator_open(rom);
    unsigned lit[2];
    for (int i = 0; i < 2; i++) {
        emulator_run(emulator, 150, 0);
        const struct image screen = emulator_screen(emulator);
        lit[i] = count_unlike(&screen, screen.pixels[0]);
        ck_assert_msg(lit[i] > 5 && lit[i] < 4000, "%s lights %u pixels", rom, lit[i]);
    }
    ck_assert_uint_ne(lit[0], lit[1]);
    emulator_close(emulator);
}

static const char *baked_by_make(const char *change)
{
    return run_ok(INSTALLED "cd work && sleep 0.02 && %s && make -j4 | sed -n 's/^wirebake "
                            "\\([a-z]*\\).*/\\1/p' | sort | xargs",
                  change);
}

TEST(an_installed_copy_does_all_that_the_readme_and_the_guide_say)
{
    install_from_tarball("PREFIX=\"$TEST_FOLDER/usr\"");
    run_ok("mkdir work && awk -f source/tests/cli/examples.awk source/man/wirebake-guide.7 "
           "source/README.md >script && rm -r source");
    run_ok(INSTALLED
           "cd work && MAKEFLAGS=-j2 sh -ex ../script >../log 2>&1 || { tail ../log; exit 1; }");
    assert_shows_a_moving_ship("work/advance/build/hello-gba.gba");
    assert_shows_a_moving_ship("work/color/build/hello-gbc.gbc");
    run_ok(INSTALLED
           "make -q -C work/advance MODEL=../ship.obj && make -q -C work/color MODEL=../ship.obj");

    ck_assert_str_eq(baked_by_make("true"), "\n");
    ck_assert_str_eq(baked_by_make("touch talon.mtl"), "atlas lut lut\n");
    ck_assert_str_eq(baked_by_make("echo --chars ABC >hud_font.opts"), "font\n");
    ck_assert_str_eq(baked_by_make("rm hud_font.opts"), "font\n");
    ck_assert_str_eq(baked_by_make("sed -i s/gbc/gbdk/ Makefile"), "atlas font lut lut\n");
    ck_assert_str_eq(baked_by_make("true"), "\n");
    ck_assert_str_eq(run_ok("sed -n 's/.*ATLAS_NEXT_BANK //p' work/build/ship_atlas.h"),
                     run_ok("sed -n 's/.*LUT_FIRST_BANK //p' work/build/sin_lut.h"));
}

#define BAKE "make -s -f \"$SOURCE/formats/wirebake.mk\" WIREBAKE_BUILD=out "

TEST(the_make_rules_order_assets_show_warnings_and_take_awkward_names)
{
    run_ok("cp \"$SOURCE/tests/inputs/missing-mtl.obj\" 3d-ship.obj && echo --sizes 4 "
           ">3d-ship_atlas.opts && "
           "echo scale --atlas=out/3d-ship_atlas.bin >zoom_lut.opts");
    run_fails(0, "warning: ", BAKE "out/zoom_lut.c");
    assert_contains(read_text("out/3d-ship_atlas.h"), " asset_3d_ship_atlas;");
    run_ok(BAKE "-q out/zoom_lut.c");
    run_fails(2, "add its source's folder to WIREBAKE_SOURCES", BAKE "out/ships/a_model.c");
}

TEST(a_staged_install_is_whole_and_uninstalls_cleanly)
{
    const char *places = "DESTDIR=\"$TEST_FOLDER/stage\" PREFIX=/opt/wb";
    install_from_tarball(places);
    run_ok("cd stage/opt/wb/share && test -s man/man1/wirebake.1 -a -s man/man3/wirebake-gba.3 -a "
           "-s zsh/site-functions/_wirebake "
           "&& bash -n bash-completion/completions/wirebake && diff -r wirebake/formats "
           "\"$SOURCE/formats\"");
    assert_contains(
        run_ok("PKG_CONFIG_PATH=stage/opt/wb/share/pkgconfig pkg-config --cflags wirebake"),
        "-I/opt/wb/share/wirebake/formats");
    run_ok("stage/opt/wb/bin/wirebake new gba game && grep -q \"$PWD/stage/opt/wb/share\" "
           "game/Makefile");
    run_ok("make -C source uninstall %s", places);
    ck_assert_str_eq(run_ok("find stage -type f"), "");
}

TEST(new_replaces_nothing_and_says_when_it_is_not_installed)
{
    run_ok(
        "mkdir game && echo mine >game/main.c && mkdir -p a/b/c && cp \"$BUILD/wirebake\" a/b/c");
    run_fails(1, "game/main.c: error: this file is in the way", "wirebake new gbc game");
    ck_assert_str_eq(run_ok("ls -A game; cat game/main.c"), "main.c\nmine\n");
    run_fails(1, "run `make install`", "a/b/c/wirebake new gba other");
    run_fails(1, "cannot create it", "wirebake new gba absent/other");
    run_fails(2, "a console and a folder", "wirebake new gba");
}
