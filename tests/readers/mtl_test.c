#include <stb/stb_image_write.h>
#include <zlib.h>

#include "readers/reading.h"

#define MAPPED_FACE TRIANGLE_VERTICES "vt 0.25 0.75\nusemtl a\nf 1/1 2/1 3/1\n"

// The face lies on the red cell of the palette.
static const char *const materials[][2] = {
    {"newmtl a\nKd 1 0.5 0", "ff8000"},
    {"\xef\xbb\xbfNEWMTL a # note\r\n\tKD 1,0 0,5 0 # note\r\nd 0\r\nTr 1", "ff8000"},
    {"newmtl A\nKd 255 128 0", "ff8000"},
    {"newmtl A\nKd 0 0 1\nnewmtl \"a\"\nKd 0.2\nnewmtl a\nKd 0 1 0", "333333"},
    {"# Blender MTL File\nnewmtl a\nKd 0.21586 0.001 1.2", "8003ff"},
    {"newmtl a\nKa 0 0 1", "0000ff"},
    {"newmtl a\nKd 0 0 0\nKa 1 1 1", GREY},
    {"newmtl a\nKd 0.8 0.8 0.8\nKe 4 2 0", "ff8000"},
    {"newmtl a\nKd 0 0 0.6\nKe 1 1 1", "000099"},
    {"newmtl a\nKd 0 0 0\nKe 1 1 1", "ffffff"},
    {"newmtl a\nKd 0 0 0.6\nKe 1 0 0\nmap_Ke glow.png", "000099"},
    {"newmtl a\nKd 0 0 0\nmap_Kd my map.png", "ff0000"},
    {"newmtl a\nKd 0.64 0.64 0.64\nmap_Kd \"C:\\Users\\Al\\MY MAP.PNG\"", "ff0000"},
    {"newmtl a\nmap_Kd file:///home/al/my%20map.png", "ff0000"},
    {"newmtl a\nmap_Kd -blendu off -mm 0 1 -o 0.5 my map.png", "00ff00"},
    {"newmtl a\nmap_Kd -s 7 3 1 my map.png", "ffff00"},
    {"newmtl a\nmap_Kd -s 5 3 -clamp on my map.png", "00ff00"},
    {"newmtl a\nKd 1 0.5 0\nmap_Kd grey.png", "804000"},
    {"newmtl a\nmap_Kd textures\\Grey.png", "808080"},
    {"newmtl a\nKd 0 0 1\nmap_Kd cut-out.png", "00ff00"},
};

TEST_EACH(a_material_gives_the_colour_that_its_author_saw, COUNT_OF(materials))
{
    run_ok("mkdir -p art/Textures");
    write_palette("art/my map.png");
    write_picture("art/Textures/grey.png", 1, 1, (const uint32_t[]){0xff808080});
    write_picture("art/cut-out.png", 2, 1, (const uint32_t[]){0, 0xff00ff00});
    write_text("art/a.obj", "mtllib lib.mtl\n" MAPPED_FACE);
    write_text("art/lib.mtl", materials[_i][0]);
    assert_text(colors_of_file("art/a.obj", nullptr), materials[_i][1]);
    assert_text(warnings(), "");
}

TEST(the_colour_space_can_be_overridden)
{
    write_text("a.mtl", "newmtl a\nKd 0.5 0.5 0.5");
    write_text("a.obj", MAPPED_FACE);
    write_text("b.obj", "# Blender 4.0\nmtllib a.mtl\n" MAPPED_FACE);
    assert_text(colors_of_file("a.obj", nullptr), "808080");
    assert_text(colors_of_file("a.obj", &(struct mesh_options){.color_space = COLOR_SPACE_LINEAR}),
                "bcbcbc");
    assert_text(colors_of_file("b.obj", nullptr), "bcbcbc");
    assert_text(colors_of_file("b.obj", &(struct mesh_options){.color_space = COLOR_SPACE_SRGB}),
                "808080");
}

TEST(several_libraries_are_read_once_each_and_listed)
{
    write_text("my one.mtl", "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0 0 0");
    write_text("two.mtl", "newmtl deep_blue\nKd 0 0 1\nnewmtl unused\nmap_Kd gone.png");
    write_text("a.obj", "mtllib my one.mtl \"D:\\x\\TWO.MTL\"\n" TRIANGLE_VERTICES
                        "usemtl Material #2\nf 1 2 3\nusemtl Deep Blue\nf 1 2 3\n"
                        "usemtl Material #1\nf 1 2 3\nmtllib two.mtl\n");
    assert_text(colors_of_file("a.obj", nullptr), "000000 0000ff ff0000");
    assert_text(files_read(), "a.obj\nmy one.mtl\ntwo.mtl\n");
    assert_text(warnings(), "");
}

TEST(a_renamed_pair_of_files_keeps_its_colours)
{
    write_text("new.obj", "mtllib old.mtl\n" MAPPED_FACE);
    write_text("new.mtl", "newmtl a\nKd 1 0 0");
    assert_text(colors_of_file("new.obj", nullptr), "ff0000");
}

static const char *const gaps[][3] = {
    {nullptr, GREY " " GREY,
     "a.obj:1: cannot find the material library 'lib.mtl', so its colours are missing; put it "
     "beside the model"},
    {"", GREY " " GREY,
     "a.obj:6: no material library defines 'a', so its faces are grey; export the .mtl too"},
    {"newmtl a\nKd 0 0 1\nmap_Kd x.png\nnewmtl b\nKd 0 0 0\nmap_Kd x.png", "0000ff " GREY,
     "lib.mtl:3: cannot find the texture 'x.png', so its faces are plain; put it beside the model"},
    {"newmtl a\nKd 0 0 1\nmap_Kd .\nnewmtl b", "0000ff " GREY,
     "lib.mtl:3: cannot find the texture '.', so its faces are plain; put it beside the model"},
    {"newmtl a\nKd 0 0 1\nmap_Kd a.obj\nnewmtl b", "0000ff " GREY,
     "lib.mtl:3: cannot decode the texture 'a.obj', so its faces are plain; save it as PNG or "
     "JPEG"},
    {"newmtl a\nKd 0 0 1\nmap_Kd cut.png\nnewmtl b", "0000ff " GREY,
     "a.obj:0: cannot decode the texture 'cut.png', so its faces are plain; save it as PNG or "
     "JPEG"},
};

TEST_EACH(what_is_missing_is_one_warning_and_a_sensible_colour, COUNT_OF(gaps))
{
    write_palette("whole.png");
    write_bytes("cut.png", read_bytes("whole.png").data, 45);
    write_text("a.obj", "mtllib lib.mtl\n" MAPPED_FACE "usemtl b\nf 1/1 2/1 3/1\n");
    if (gaps[_i][0])
        write_text("lib.mtl", gaps[_i][0]);
    assert_text(colors_of_file("a.obj", nullptr), gaps[_i][1]);
    assert_text(warnings(), gaps[_i][2]);
}

// With no pixels, which would take too long to make.
static void write_png_header(const char *path, uint8_t side_over_256)
{
    uint8_t file[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0?\0\0\0?\0\10\0\0\0\0CRC.\0\0\0\1IDAT";
    file[18] = file[22] = side_over_256;
    for (int i = 0; i < 4; i++)
        file[29 + i] = (uint8_t)(crc32(0, file + 12, 17) >> (24 - 8 * i));
    write_bytes(path, file, sizeof file);
}

static const char *const mistakes[][2] = {
    {"Kd 1 0", "a.mtl:2: 'Kd' needs 3 numbers, but has 2"},
    {"Kd", "a.mtl:2: 'Kd' needs 1 number, but has 0"},
    {"Kd 1 O 0", "a.mtl:2: 'O' is not a finite number; write numbers such as -1.5, with spaces "
                 "between them"},
    {"Kd xyz 1 1 1", "a.mtl:2: give 'Kd' as red, green and blue, from 0 to 1"},
    {"map_Kd pipe", "pipe:0: this is a device or a pipe; name an ordinary file"},
    {"map_Kd folder", "folder:0: this is a directory; name an ordinary file"},
    {"map_Kd vast.png", "a.mtl:2: the texture 'vast.png' is 65280 x 65280, over the limit of 8192 "
                        "a side; scale it down"},
};

TEST_EACH(a_bad_library_or_side_file_is_refused, COUNT_OF(mistakes))
{
    run_ok("mkfifo pipe && mkdir folder");
    write_png_header("vast.png", 255);
    write_text("a.obj", "mtllib a.mtl\n" MAPPED_FACE);
    write_text("a.mtl", format_text("newmtl a\n%s\n", mistakes[_i][0]));
    assert_text(refusal_of("a.obj", nullptr), mistakes[_i][1]);
}

TEST(too_many_pixels_are_refused_before_any_is_decoded)
{
    struct buffer model = {.arena = test_arena()}, library = {.arena = test_arena()};
    buffer_add_text(&model, TRIANGLE_VERTICES "vt 0 0\n");
    for (int i = 0; i < 4; i++) {
        write_png_header(format_text("%d.png", i), 32);
        buffer_printf(&model, "usemtl %d\nf 1/1 2/1 3/1\n", i);
        buffer_printf(&library, "newmtl %d\nmap_Kd %d.png\n", i, i);
    }
    write_text("a.obj", model.data);
    write_text("a.mtl", library.data);
    assert_text(refusal_of("a.obj", nullptr),
                "a.mtl:8: the textures have more than 201326592 pixels in all; scale them down");
}

TEST_EACH(a_texture_may_have_any_channels_in_any_format, 8)
{
    static const uint8_t texels[][8] = {
        {0x40, 0}, {0, 0, 0x40, 255}, {1, 2, 3, 0, 0, 0}, {255, 255, 255, 0, 1, 2, 3, 9}};
    const int channels = _i % 4 + 1;
    ck_assert(_i < 4 ? stbi_write_png("map", 2, 1, channels, texels[_i % 4], 0)
                     : stbi_write_tga("map", 2, 1, channels, texels[_i % 4]));
    write_text("a.obj", MAPPED_FACE);
    write_text("a.mtl", "newmtl a\nmap_Kd map");
    assert_text(colors_of_file("a.obj", nullptr), channels < 3 ? "404040" : "010203");
}
