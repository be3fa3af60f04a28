// Generated code goes through the real compilers and linkers, and must come out as the .bin's
// bytes.
#include <stdlib.h>
#include <string.h>

#include "asset/kinds.h"
#include "support/assets.h"
#include "support/samples.h"
#include "support/test.h"

#define STRICT "-Wall -Wextra -Wconversion -Wpedantic -Werror"
#define ARM "arm-none-eabi-gcc -mcpu=arm7tdmi -ffreestanding"
#define SDCC "sdcc -msm83 --Werror"

static void compile_everywhere(const char *file, bool with_sdcc)
{
    static const char *const compilers[] = {"gcc -std=c99 -xc",     "gcc -xc",
                                            "g++ -std=c++17 -xc++", "g++ -xc++",
                                            ARM " -std=c99 -xc",    ARM " -std=c++17 -xc++"};
    for (size_t i = 0; i < COUNT_OF(compilers); i++)
        run_ok("%s " STRICT " -I\"$SOURCE/formats\" -fsyntax-only %s", compilers[i], file);
    if (with_sdcc)
        ck_assert_str_eq(run_ok(SDCC " -I\"$SOURCE/formats\" -c %s 2>&1", file), "");
}

TEST_EACH(headers_compile_alone_twice_and_beside_the_runtime, 2 * COUNT_OF(sample_assets))
{
    const struct sample_asset *sample = &sample_assets[_i / 2];
    run_ok("%s --target %s -o whole.h -o part.c", sample->command, target_names[_i % 2]);
    write_text(
        "alone.c",
        "#include \"whole.h\"\n#include \"whole.h\"\n#include \"part.h\"\n#include \"part.h\"\n");
    compile_everywhere("alone.c", true);
    // The runtime's types must be the generated ones, whichever comes first.
    run_ok("gcc " STRICT " -I\"$SOURCE/formats\" -include wb_%s.h -c part.c", sample->kind);
    run_ok("gcc " STRICT " -I\"$SOURCE/formats\" -include part.h -include wb_%s.h -c part.c",
           sample->kind);
}

TEST(no_two_kinds_share_a_table_name)
{
    for (unsigned a = WB_KIND_MODEL; a <= WB_KIND_LUT; a++) {
        for (unsigned b = a + 1; b <= WB_KIND_LUT; b++) {
            for (size_t i = 1; i < asset_kind_of(a)->table_count; i++) {
                for (size_t j = 1; j < asset_kind_of(b)->table_count; j++)
                    ck_assert_str_ne(asset_kind_of(a)->tables[i].name,
                                     asset_kind_of(b)->tables[j].name);
            }
        }
    }
}

static uint32_t read_word(const uint8_t *bytes, size_t size)
{
    uint32_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

// Follows the structure's pointers as the console would.
static void check_gba_image(const struct asset *asset, struct bytes rom, uint32_t structure)
{
    const size_t count = asset->kind->table_count;
    for (size_t i = 0; i < count; i++) {
        const struct table *table = &asset->tables[i];
        const uint32_t address = read_word(rom.data + structure + 4 * i, 4);
        ck_assert_uint_eq(read_word(rom.data + structure + 4 * (count + i), 4), table->count);
        if (table->count == 0)
            continue;
        ck_assert_uint_eq(address % table->alignment, 0);
        ck_assert(memcmp(rom.data + address, table->data, table_bytes(table)) == 0);
    }
}

TEST_EACH(gba_code_links_to_the_bytes_of_the_bin, 2 * COUNT_OF(sample_assets))
{
    const struct sample_asset *sample = &sample_assets[_i / 2];
    const char *form = _i % 2 ? "a.c" : "a.s";
    run_ok("%s --target gba -o a.bin -o %s", sample->command, form);
    // devkitARM's rules put assembly through the preprocessor.
    run_ok(ARM " -Werror -nostdlib -Wl,-Ttext=0,-e0 %s %s -o a.elf && arm-none-eabi-objcopy -O "
               "binary a.elf rom",
           _i % 2 ? "" : "-x assembler-with-cpp", form);
    const char *symbol = run_ok("arm-none-eabi-nm a.elf | grep ' a_%s$'", sample->kind);
    const struct asset asset = read_asset("a.bin");
    check_gba_image(&asset, read_bytes("rom"), (uint32_t)strtoul(symbol, nullptr, 16));
}

static void check_gbc_image(const struct asset *asset, struct bytes rom, const char *symbol)
{
    const size_t count = asset->kind->table_count;
    const uint8_t *structure =
        rom.data + strtoul(run_ok("sed -n 's/^DEF _%s //p' rom.noi", symbol), nullptr, 16);
    const size_t bank = structure[6 * count];
    ck_assert_uint_eq(bank, asset->bank);
    for (size_t i = 0; i < count; i++) {
        const struct table *table = &asset->tables[i];
        const size_t address = read_word(structure + 2 * i, 2);
        ck_assert_uint_eq(read_word(structure + 2 * count + 4 * i, 4), table->count);
        if (table->count == 0)
            continue;
        ck_assert(table->alignment <= 4 || address % table->alignment == 0);
        const size_t first_bank = bank + table->offset / WB_BANK_SIZE;
        ck_assert(memcmp(rom.data + first_bank * WB_BANK_SIZE + address % WB_BANK_SIZE, table->data,
                         table_bytes(table)) == 0);
    }
}

static void link_gbc(const char *objects)
{
    run_ok("echo 'char variable;' >game.c && " SDCC " -c game.c");
    run_ok(SDCC " --no-std-crt0 -o rom.ihx game.rel %s && makebin -Z -yt 0x19 -yo A rom.ihx rom",
           objects);
}

TEST_EACH(gbc_code_links_to_the_bytes_of_the_bin, 2 * COUNT_OF(sample_assets))
{
    const struct sample_asset *sample = &sample_assets[_i / 2];
    run_ok("%s --target gbc -o a.bin -o a.c -o a.s", sample->command);
    run_ok("%s --target gbc --bank 9 -o b.bin -o b.c -o b.s", sample->command);
    run_ok(_i % 2 ? SDCC " -c a.c && " SDCC " -c b.c"
                  : "sdasgb -o a.rel a.s && sdasgb -o b.rel b.s");
    link_gbc("a.rel b.rel");
    const struct asset first = read_asset("a.bin"), second = read_asset("b.bin");
    check_gbc_image(&first, read_bytes("rom"), format_text("a_%s", sample->kind));
    check_gbc_image(&second, read_bytes("rom"), format_text("b_%s", sample->kind));
}

TEST(page_aligned_tables_can_lie_in_the_home_bank)
{
    run_ok(
        "wirebake lut square --target gbc --split --page --address 0x3000 -o a.bin -o a.c && " SDCC
        " -c a.c");
    link_gbc("a.rel");
    const struct asset asset = read_asset("a.bin");
    check_gbc_image(&asset, read_bytes("rom"), "a_lut");
    assert_contains(read_text("rom.noi"), "DEF _a_low 0x3000");
}

TEST(two_assets_in_one_bank_do_not_link_until_one_comes_after_the_other)
{
    run_ok("%s -o a.bin -o a.c && " SDCC " -c a.c", sample_assets[1].command);
    run_ok("wirebake lut sin --target gbc --page -o b.c && " SDCC " -c b.c");
    const struct outcome clash = run(SDCC " --no-std-crt0 -o rom.ihx a.rel b.rel 2>&1");
    ck_assert_int_ne(clash.status, 0);
    assert_contains(clash.out, "two_assets_in_bank_2");

    run_ok("wirebake lut sin --target gbc --page --after a.bin -o b.bin -o b.c && " SDCC " -c b.c");
    link_gbc("a.rel b.rel");
    const struct asset atlas = read_asset("a.bin"), table = read_asset("b.bin");
    ck_assert_uint_eq(table.bank, 2 + (atlas.image.size + WB_BANK_SIZE - 1) / WB_BANK_SIZE);
    check_gbc_image(&atlas, read_bytes("rom"), "a_atlas");
    check_gbc_image(&table, read_bytes("rom"), "b_lut");
}

TEST(gbdk_code_names_its_bank_and_fills_those_that_it_needs_whole)
{
    run_ok("%s --target gbdk --bank 5 -o a.c -o a.bin && " SDCC " -c a.c",
           sample_assets[1].command);
    assert_contains(read_text("a.c"), "#pragma bank 5\n");
    assert_contains(read_text("a.c"), "BANKREF(a_atlas)\n");
    assert_contains(read_text("a.h"), "BANKREF_EXTERN(a_atlas)\n");
    assert_contains(read_text("a.rel"), "A _CODE_5 size 4000");
    assert_contains(read_text("a.rel"), "A _CODE_6 size 4000");
    link_gbc("a.rel");
    const struct asset atlas = read_asset("a.bin");
    check_gbc_image(&atlas, read_bytes("rom"), "a_atlas");

    run_ok("wirebake lut sin --target gbdk --bank 255 -o b.c && " SDCC " -c b.c");
    assert_contains(read_text("b.rel"), "A _CODE_255 size 40");
    compile_everywhere("b.c", false);
}

TEST(rgbds_sections_start_where_the_bin_has_its_tables)
{
    run_ok("%s --bank 7 -o a.asm -o a.bin", sample_assets[1].command);
    const struct asset asset = read_asset("a.bin");
    size_t offset = 0, bytes = 0;
    for (char *line = strtok(format_text("%s", read_text("a.asm")), "\n"); line;
         line = strtok(nullptr, "\n")) {
        if (strncmp(line, "SECTION", 7) == 0)
            offset = (strtoul(strstr(line, "BANK[") + 5, nullptr, 10) - 7) * WB_BANK_SIZE +
                     strtoul(strchr(line, '$') + 1, nullptr, 16) - WB_BANK_START;
        for (char *number = strncmp(line, "    db", 6) ? "" : line + 6; *number; bytes++) {
            if (strtoul(number + 1, &number, 10) != asset.image.data[offset++])
                ck_abort_msg("byte %zu differs", offset - 1);
        }
    }
    for (size_t i = 0; i < asset.kind->table_count; i++)
        bytes -= table_bytes(&asset.tables[i]);
    ck_assert_uint_eq(bytes, 0);
}

static const char *const refusals[][2] = {
    {"lut sin -o a.asm", "RGBDS, which has no GBA"},
    {"lut sin -o a.obj", "only a model"},
    {"lut sin --bank 3 -o a.c", "GBA has no ROM banks"},
    {"lut sin --target gbdk --bank 3 -o a.h", "keeps banked data in a .c"},
    {"lut sin --target gbdk --bank 255 -o a.s", "autobanking needs BANKREF"},
    {"lut sin --target gbc --page --bank 0 -o a.c", "needs a bank of its own"},
    {"lut sin --target gbc --page --address 0x3010 -o a.c", "multiple of 256"},
    {"lut sin exp --target gbc --address 0x3000", "one input at a time"},
    {"lut sin --target gbc --bank 2 --after a.bin", "give one"},
};

TEST_EACH(a_form_or_place_that_cannot_work_says_why, COUNT_OF(refusals))
{
    run_fails(2, refusals[_i][1], "wirebake %s", refusals[_i][0]);
    ck_assert_str_eq(run_ok("ls -A"), "");
}

TEST(banks_never_wrap_or_overflow)
{
    run_fails(1, "cartridge ends at bank 255", "%s --bank 255 -o a.c", sample_assets[1].command);
    run_fails(1, "autobanking gives neither", "%s --target gbdk --bank 255 -o a.c",
              sample_assets[1].command);
    run_fails(1, "do not lie in bank 0", "wirebake lut sin --target gbc --address 0x3f00 -o a.c");
    run_fails(1, "bank", "wirebake lut sin --target gbc --entries 16384 -o a.c");
    ck_assert_str_eq(run_ok("ls -A"), "");
}
