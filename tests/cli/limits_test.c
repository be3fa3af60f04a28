// Past each limit in the manual, the program says so and needs little memory to find out.
#include "support/samples.h"
#include "support/test.h"

// Sanitizers reserve terabytes of addresses.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IN_1_GIB ""
#else
#define IN_1_GIB "ulimit -v 1048576; "
#endif

// Shell functions: `repeat COUNT LINE`, `triangle` for an OBJ, and `ply FACES [COMMENT]` for all of
// a PLY but its faces.
#define MAKERS                                                                                   \
    "repeat() { yes \"$2\" | head -n $1; }; "                                                    \
    "triangle() { printf 'v 0 0 0\\nv 1 0 0\\nv 0 1 0\\nvt 0 0\\nusemtl a\\nf 1/1 2/1 3/1\\n'; " \
    "}; "                                                                                        \
    "ply() { printf '%%s\\n' ply 'format ascii 1.0' \"comment $2\" 'element vertex 3' "          \
    "'property float x' 'property float y' 'property float s' 'property float t' "               \
    "\"element face $1\" 'property list int int vertex_indices' end_header "                     \
    "'0 0 0 0' '1 0 0 0' '0 1 0 0'; }; "

static void make_files(const char *script)
{
    run_ok(MAKERS "%s", script);
}

static void assert_refused(const char *arguments, const char *message)
{
    run_fails(1, message, IN_1_GIB "wirebake %s -o out.bin", arguments);
    run_ok("test ! -e out.bin");
}

static const struct {
    const char *file, *arguments;
    int mebibytes;
} sizes[] = {
    {"b.obj", "model b.obj", 256},   {"a.ply", "model a.ply", 256}, {"a.stl", "model a.stl", 256},
    {"a.gltf", "model a.gltf", 256}, {"a.glb", "model a.glb", 256}, {"a.fbx", "model a.fbx", 256},
    {"a.dae", "model a.dae", 32},    {"a.3ds", "model a.3ds", 16},  {"a.json", "model a.json", 32},
    {"a.mtl", "model a.obj", 32},    {"a.png", "model a.obj", 256}, {"a.jhf", "font a.jhf", 16},
    {"a.svg", "font a.svg", 16},     {"a.json", "font a.json", 16}, {"a.png", "font a.png", 64},
    {"a.opts", "lut @a.opts", 1},    {"a.bin", "dump a.bin", 32},
};

TEST_EACH(a_file_one_byte_over_its_limit_is_refused, COUNT_OF(sizes))
{
    make_files("triangle >a.obj; printf 'newmtl a\\nmap_Kd a.png' >a.mtl");
    run_ok("truncate -s %d %s", (sizes[_i].mebibytes << 20) + 1, sizes[_i].file);
    assert_refused(sizes[_i].arguments,
                   format_text("over the limit of %d MiB", sizes[_i].mebibytes));
}

#define TOO_MANY_FACES "more than 4000000 faces"
#define TOO_MANY_CORNERS "more than 100000 corners in one face"
#define TOO_MANY_INDICES "more than 3000000 polygon indices"
#define TOO_MANY_BRACKETS "nested past the limit of 1000"
#define JSON_FACES "echo '{\"vertices\": [[0,0,0]], \"faces\": ['; "

// A command, the name of its input, the script that prints that, and the message.
static const char *const counts[][4] = {
    {"model", "a.obj", "triangle; repeat 4000000 'f 1 2 3'", TOO_MANY_FACES},
    {"model", "a.ply", "ply 4000001; repeat 4000001 '3 0 1 2'", TOO_MANY_FACES},
    {"model", "a.obj", "triangle; repeat 4000001 'l 1 2'", "more than 4000000 lines"},
    {"model", "a.json", JSON_FACES "repeat 6000000 0,; echo 0]}", "6000000 JSON values"},
    {"model", "a.fbx", "repeat 3 'PolygonVertexIndex: *1000001 {'", TOO_MANY_INDICES},
    {"model", "a.fbx", "printf 'PolygonVertexIndexi\\301\\306\\55\\0'", TOO_MANY_INDICES},
    {"model", "a.dae", "echo '<triangles><p>'; repeat 1000000 '0 1 22'; echo '</p><p >3'",
     TOO_MANY_INDICES},
    {"model", "a.dae", "echo '<tristrips count=\"1\"><p>'; repeat 3000001 10", TOO_MANY_INDICES},
    // 2,666,667 triangles, in binary.
    {"model", "a.stl", "printf '%80s\\253\\260\\50\\0'; truncate -s 133333434 a.stl",
     "more than 8000000 vertices"},
    {"model", "a.ply", "ply 1; echo 100001 $(repeat 100001 0)", TOO_MANY_CORNERS},
    {"model", "a.json", JSON_FACES "echo [ $(repeat 100000 0,) 0]]}", TOO_MANY_CORNERS},
    {"model", "a.ply", "ply 1 \"$(repeat 1000 comment)\"", "more than 1000 lines of header"},
    {"model", "a.json", "repeat 1001 [; repeat 1001 ]", TOO_MANY_BRACKETS},
    {"model", "a.gltf", "repeat 1001 '{\"a\":'; echo 0; repeat 1001 }", TOO_MANY_BRACKETS},
    {"font", "a.json", "repeat 1001 [; repeat 1001 ]", TOO_MANY_BRACKETS},
    {"font", "a.jhf", "repeat 65537 '12345  1JZ'", "over 65536 glyphs"},
};

TEST_EACH(too_many_of_anything_are_refused, COUNT_OF(counts))
{
    make_files(format_text("{ %s; } >%s", counts[_i][2], counts[_i][1]));
    assert_refused(format_text("%s %s", counts[_i][0], counts[_i][1]), counts[_i][3]);
}

TEST(an_atlas_of_more_frames_than_the_limit_cannot_be_asked_for)
{
    run_fails(2, "from 1 to 4096", "wirebake atlas " DART " --views 4097");
    run_fails(2, "from 1 to 64", "wirebake atlas " DART " --sizes 1-65");
    assert_refused("atlas " DART " --views 4096 --sizes 1-64", "has room for 4064 KiB");
    assert_refused("atlas " DART " --views 4096 --sizes 1-64 --target gba",
                   "has room for 8192 KiB");
}

// The start of a command that makes something at a path, and what the program says of that.
static const char *const not_files[][2] = {
    {"mkfifo", "this is a device or a pipe"},
    {"ln -s /dev/zero", "this is a device or a pipe"},
    {"mkdir", "this is a directory"},
};

// Each writes a model whose texture is map.png.
static const char *const textured_models[][2] = {
    {"a.obj", "true"},
    {"a.ply", "{ ply 1 'TextureFile map.png'; echo 3 0 1 2; } >a.ply"},
    {"a.gltf", "assimp export a.obj a.gltf"},
    {"a.glb", "assimp export a.obj a.glb"},
    {"a.fbx", "assimp export a.obj a.fbx -ffbxa"},
    {"a.dae", "assimp export a.obj a.dae"},
    {"a.3ds", "assimp export a.obj a.3ds"},
};

TEST_EACH(a_texture_that_is_too_large_or_no_file_is_refused_in_every_format,
          COUNT_OF(textured_models))
{
    make_files(
        "{ echo mtllib a.mtl; triangle; } >a.obj; printf 'newmtl a\\nmap_Kd map.png' >a.mtl");
    make_files(textured_models[_i][1]);
    const char *const arguments = format_text("model %s", textured_models[_i][0]);
    write_text("map.png", format_text("P5 8193 1 255\n%8193s", ""));
    assert_refused(arguments, "8193 x 1, over the limit of 8192 a side");
    for (size_t i = 0; i < COUNT_OF(not_files); i++) {
        run_ok("rm -r map.png && %s map.png", not_files[i][0]);
        assert_refused(arguments, not_files[i][1]);
    }
}

TEST_EACH(a_library_a_buffer_or_an_options_file_must_be_a_file, COUNT_OF(not_files))
{
    make_files("triangle >b.obj; assimp export b.obj b.gltf; rm b.bin; { echo mtllib lib.mtl; "
               "triangle; } >a.obj");
    run_ok("for name in lib.mtl b.bin a.opts; do %s $name; done", not_files[_i][0]);
    assert_refused("model a.obj", format_text("lib.mtl: error: %s", not_files[_i][1]));
    assert_refused("model b.gltf", format_text("b.bin: error: %s", not_files[_i][1]));
    assert_refused("lut @a.opts", format_text("a.opts: error: %s", not_files[_i][1]));
}
