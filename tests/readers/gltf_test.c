#include <string.h>

#include "readers/reading.h"

// One triangle, with everything that a test may ask a primitive to use.
static const struct {
    float positions[3][3];
    float uvs[2][3][2]; // On the palette's red cell, then on its yellow one.
    uint16_t short_positions[3][4];
    uint8_t colors[3][4], joints[3][4], weights[3][4], indices[4];
    float bad_positions[3][3];
} data = {
    {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
    {{{0.25F, 0.25F}, {0.25F, 0.25F}, {0.25F, 0.25F}},
     {{0.75F, 0.75F}, {0.75F, 0.75F}, {0.75F, 0.75F}}},
    {{0, 0, 0}, {300, 0, 0}, {0, 0xffff, 0}},
    {{255, 55, 0, 255}, {255, 55, 0, 255}, {255, 55, 0, 255}},
    {{0}, {0}, {1}},
    {{255}, {255}, {255}},
    {0, 1, 3},
    {{0, 0, 0}, {1, NAN, 0}, {0, 1, 0}},
};

#define ACCESSOR(view, offset, type, shape, more)                             \
    "{'bufferView':" #view ",'byteOffset':" #offset ",'componentType':" #type \
    ",'count':3,'type':'" shape "'" more "}"
#define NORMALIZED ",'normalized':true"

static const char *const accessors[] = {
    ACCESSOR(0, 0, 5126, "VEC3", ""),           ACCESSOR(0, 36, 5126, "VEC2", ""),
    ACCESSOR(0, 60, 5126, "VEC2", ""),          ACCESSOR(1, 84, 5122, "VEC3", ""),
    ACCESSOR(0, 108, 5121, "VEC4", NORMALIZED), ACCESSOR(0, 120, 5121, "VEC4", ""),
    ACCESSOR(0, 132, 5121, "VEC4", NORMALIZED), ACCESSOR(0, 144, 5121, "SCALAR", ""),
    ACCESSOR(0, 148, 5126, "VEC3", ""),         ACCESSOR(1, 180, 5122, "VEC3", ""),
};

#define PLAIN "'attributes':{'POSITION':0}"
#define ONE_NODE "'nodes':[{'mesh':0}]"
#define WHITE "ffffff"

// JSON is given with single quotes. The scene is node 0.
static const char *write_gltf(const char *primitive, const char *rest)
{
    write_bytes("my data.bin", &data, sizeof data);
    write_palette("map.png");
    struct buffer text = {.arena = test_arena()};
    buffer_printf(&text,
                  "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],%s,"
                  "'meshes':[{'name':'plate','primitives':[{%s}]}],'images':[{'uri':'map.png'}],"
                  "'buffers':[{'uri':'my%%20data.bin','byteLength':184}],'bufferViews':["
                  "{'buffer':0,'byteLength':184},{'buffer':0,'byteLength':184,'byteStride':8}],"
                  "'accessors':[",
                  rest, primitive);
    for (size_t i = 0; i < COUNT_OF(accessors); i++)
        buffer_printf(&text, "%s%s", accessors[i], i + 1 < COUNT_OF(accessors) ? "," : "]}");
    for (char *quote = text.data; (quote = strchr(quote, '\''));)
        *quote = '"';
    write_text("a.gltf", text.data);
    return "a.gltf";
}

static const char *const scenes[][3] = {
    {PLAIN,
     "'nodes':[{'translation':[0,0,5],'children':[1,2]},{'mesh':0,'scale':[2,2,2]},"
     "{'mesh':0,'rotation':[0,0.70710678,0,0.70710678]}]",
     WHITE " 0,0,5 2,0,5 0,2,5\n" WHITE " 0,0,5 0,0,4 0,1,5\n"},
    {PLAIN, "'nodes':[{'mesh':0,'scale':[-1,1,1]}]", WHITE " 0,1,0 -1,0,0 0,0,0\n"},
    {PLAIN ",'mode':3", ONE_NODE, WHITE " 0,0,0 1,0,0\n" WHITE " 1,0,0 0,1,0\n"},
    {"'attributes':{'POSITION':3,'NORMAL':9}", ONE_NODE, WHITE " 0,0,0 300,0,0 0,-1,0\n"},
    {"'attributes':{'POSITION':0,'COLOR_0':4}", ONE_NODE, "ff8000" TRIANGLE},
    {PLAIN ",'material':0",
     ONE_NODE ",'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0.21586,0,0]}}]",
     "ff8000" TRIANGLE},
    {"'attributes':{'POSITION':0,'JOINTS_0':5,'WEIGHTS_0':6}",
     "'skins':[{'joints':[2,3]}],'nodes':[{'children':[1,2]},{'mesh':0,'skin':0,'scale':[9,9,9]},"
     "{'translation':[0,0,1],'children':[3]},{'translation':[0,2,0]}]",
     WHITE " 0,0,1 1,0,1 0,3,1\n"},
    {PLAIN,
     "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}"
     "]",
     WHITE TRIANGLE WHITE " 1,0,0 2,0,0 1,1,0\n" WHITE " 0,1,0 1,1,0 0,2,0\n"},
};

TEST_EACH(a_scene_is_baked_at_rest, COUNT_OF(scenes))
{
    assert_text(describe_file(write_gltf(scenes[_i][0], scenes[_i][1]), nullptr), scenes[_i][2]);
}

#define TRANSFORM(text) ",'extensions':{'KHR_texture_transform':{" text "}}"

// What the texture's reference adds, its sampler, and the colour that comes of 0.25, 0.25.
static const char *const mappings[][3] = {
    {"", "", "bc0000"},
    {",'texCoord':1", "", "bcff00"},
    {TRANSFORM("'texCoord':1"), "", "bcff00"},
    {TRANSFORM("'offset':[0,0.5]"), "", "0000ff"},
    {TRANSFORM("'scale':[3,1]"), "", "00ff00"},
    {TRANSFORM("'scale':[1,3],'rotation':1.5707963"), "", "bcff00"},
    {TRANSFORM("'scale':[2,0.4],'rotation':0.5,'offset':[0.1,0.3]"), "", "00ff00"},
    {TRANSFORM("'offset':[1,0]"), "", "bc0000"},
    {TRANSFORM("'offset':[1,2]"), "'wrapS':33648,'wrapT':33648", "00ff00"},
    {TRANSFORM("'offset':[2,2]"), "'wrapS':33071,'wrapT':33071", "bcff00"},
};

TEST_EACH(a_texture_is_mapped_and_tinted_as_the_format_says, COUNT_OF(mappings))
{
    write_gltf("'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2},'material':0",
               format_text(ONE_NODE ",'extensionsUsed':['KHR_texture_transform'],'materials':[{"
                                    "'pbrMetallicRoughness':{'baseColorFactor':[0.5,1,1,1],"
                                    "'baseColorTexture':{'index':0%s}}}],"
                                    "'textures':[{'source':0,'sampler':0}],'samplers':[{%s}]",
                           mappings[_i][0], mappings[_i][1]));
    assert_text(colors_of_file("a.gltf", nullptr), mappings[_i][2]);
    assert_text(files_read(), "a.gltf\nmy data.bin\nmap.png\n");
}

static const char *const picture_extensions[] = {"EXT_texture_webp", "KHR_texture_basisu"};

TEST_EACH(a_picture_that_only_an_extension_names_is_not_lost_in_silence,
          COUNT_OF(picture_extensions))
{
    const char *name = picture_extensions[_i];
    write_gltf("'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0",
               format_text(ONE_NODE ",'extensionsUsed':['%s'],'extensionsRequired':['%s'],"
                                    "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{"
                                    "'index':0}}}],'textures':[{'extensions':{'%s':{'source':0}}}]",
                           name, name, name));
    write_text("map.png", _i ? "\xabKTX 20\xbb\r\n\x1a\n" : "RIFF....WEBPVP8L");
    assert_text(colors_of_file("a.gltf", nullptr), WHITE);
    assert_contains(warnings(), "cannot decode the texture 'map.png'");
}

TEST(a_node_is_picked_with_its_children_and_a_mesh_by_its_name)
{
    write_gltf(PLAIN, "'nodes':[{'name':'ship','children':[1,2]},{'name':'gun','children':[3]},"
                      "{'name':'hull','mesh':0,'scale':[2,2,2]},{'name':'barrel','mesh':0}]");
    const char *names[] = {"gun", nullptr};
    const struct mesh_options options = {.objects = names};
    assert_text(describe_file("a.gltf", &options), WHITE TRIANGLE);
    names[0] = "plate";
    ck_assert_uint_eq(read_mesh("a.gltf", &options).face_count, 2);
    names[0] = "engine";
    assert_text(refusal_of("a.gltf", &options), "a.gltf:0: no part is named 'engine'; the parts "
                                                "are 'ship', 'gun', 'barrel', 'plate', 'hull'");
}

static const char *const mistakes[][3] = {
    {"'attributes':{'POSITION':8}", ONE_NODE,
     "vertex 1 of the mesh 'plate' is not a finite number"},
    {"'attributes':{'POSITION':0,'COLOR_0':8}", ONE_NODE, "is not a finite number"},
    {"'attributes':{'POSITION':9}", ONE_NODE, "an accessor runs past its buffer view"},
    {PLAIN ",'indices':7", ONE_NODE, "out-of-range indices"},
    {PLAIN, "'nodes':[{'mesh':0,'children':[0]}]", "cannot read it"},
    {PLAIN, "'nodes':[{'mesh':0,'scale':[1e20,1,1]}]", "beyond the limit"},
    {PLAIN, ONE_NODE ",'extensionsRequired':['ACME_voxels']", "needs the extension ACME_voxels"},
    {PLAIN, ONE_NODE ",\n\n,", "a.gltf:3: not valid JSON"},
};

TEST_EACH(bad_geometry_is_refused, COUNT_OF(mistakes))
{
    assert_contains(refusal_of(write_gltf(mistakes[_i][0], mistakes[_i][1]), nullptr),
                    mistakes[_i][2]);
}

TEST(a_buffer_that_is_missing_or_a_pipe_is_refused)
{
    write_gltf(PLAIN, ONE_NODE);
    run_ok("rm 'my data.bin'");
    assert_text(refusal_of("a.gltf", nullptr),
                "a.gltf:0: cannot find 'my%20data.bin'; put it beside the model");
    run_ok("mkfifo 'my data.bin'");
    assert_text(refusal_of("a.gltf", nullptr),
                "my data.bin:0: this is a device or a pipe; name an ordinary file");
}

TEST(nodes_nested_past_the_limit_are_refused)
{
    struct buffer nodes = {.arena = test_arena()};
    for (int i = 1; i < 1100; i++)
        buffer_printf(&nodes, "{'children':[%d]},", i);
    write_gltf(PLAIN, format_text("'nodes':[%s{'mesh':0}]", nodes.data));
    assert_contains(refusal_of("a.gltf", nullptr), "more than 1000 levels of nodes");
}

TEST(every_instance_counts_towards_the_limit_of_faces)
{
    run_ok("\"$BUILD/tests/make_mesh\" rock 5000 >a.obj && gltfpack -noq -i a.obj -o a.gltf");
    cJSON *const scene = cJSON_Parse(read_text("a.gltf"));
    cJSON *const nodes = cJSON_GetObjectItem(scene, "nodes");
    cJSON *const roots = cJSON_GetObjectItem(cJSON_GetObjectItem(scene, "scenes")->child, "nodes");
    for (int i = 0; i < 800; i++) {
        cJSON_AddItemToArray(roots, cJSON_CreateNumber(cJSON_GetArraySize(nodes)));
        cJSON_AddItemToArray(nodes, cJSON_Parse("{\"mesh\": 0}"));
    }
    char *const text = cJSON_PrintUnformatted(scene);
    write_text("a.gltf", text);
    cJSON_free(text);
    cJSON_Delete(scene);
    assert_contains(refusal_of("a.gltf", nullptr),
                    "more than 4000000 faces, counting every instance");
}

static const char *const packings[] = {"", "-cc", "-c -noq"};

TEST_EACH(quantised_and_compressed_files_keep_their_shape_and_texture, COUNT_OF(packings))
{
    write_palette("map.png");
    write_text("a.mtl", "newmtl a\nKd 1 1 1\nmap_Kd map.png\n");
    write_text("a.obj", "mtllib a.mtl\nusemtl a\n" TRIANGLE_VERTICES
                        "vt 0.6 0.6\nvt 0.9 0.6\nvt 0.6 0.9\nf 1/1 2/2 3/3\n");
    run_ok("gltfpack %s -i a.obj -o a.glb && rm map.png", packings[_i]);
    assert_text(describe_file("a.glb", nullptr), "00ff00" TRIANGLE);
    const struct bytes whole = read_bytes("a.glb");
    write_bytes("cut.glb", whole.data, whole.size - 4);
    assert_text(refusal_of("cut.glb", nullptr),
                "cut.glb:0: the file is cut short; copy or export it again");
}

TEST(a_quantised_buffer_may_be_embedded_as_text)
{
    write_text("a.gltf",
               "\xef\xbb\xbf{\"asset\":{\"version\":\"2.0\"},\"meshes\":[{\"primitives\":[{"
               "\"attributes\":{\"POSITION\":0}}]}],\"nodes\":[{\"mesh\":0}],\"accessors\":[{"
               "\"bufferView\":0,\"componentType\":5121,\"count\":3,\"type\":\"VEC3\"}],"
               "\"bufferViews\":[{\"buffer\":0,\"byteLength\":9}],\"buffers\":[{\"byteLength\":9,"
               "\"uri\":\"data:application/octet-stream;base64,AAAAAQAAAAEA\"}]}");
    assert_text(describe_file("a.gltf", nullptr), WHITE TRIANGLE);
}

TEST(a_draco_mesh_is_unpacked)
{
    // A cube from -1 to 1, as draco_encoder packs it.
    write_text(
        "a.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_draco_mesh_compression\"],"
        "\"extensionsRequired\":[\"KHR_draco_mesh_compression\"],\"scenes\":[{\"nodes\":[0]}],"
        "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},"
        "\"indices\":1,\"extensions\":{\"KHR_draco_mesh_compression\":{\"bufferView\":0,"
        "\"attributes\":{\"POSITION\":0}}}}]}],\"accessors\":[{\"componentType\":5126,"
        "\"count\":8,\"type\":\"VEC3\"},{\"componentType\":5123,\"count\":36,\"type\":\"SCALAR\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":80}],\"buffers\":[{\"byteLength\":80,"
        "\"uri\":\"data:application/octet-stream;base64,RFJBQ08CAgEBAAAACAwACwAAA19LFQEBEAH/AAABAAk"
        "DAAACAQEBAAMDASABIAMAsEIxokCEAAAAAAD/BwAAAACAvwAAgL8AAIC/AAAAQAs=\"}]}");
    const struct mesh mesh = read_mesh("a.gltf", nullptr);
    ck_assert(mesh.face_count == 12 && mesh.position_count == 8);
    for (uint32_t i = 0; i < mesh.position_count; i++)
        ck_assert_double_eq_tol(vec3_length(mesh.positions[i]), sqrt(3), 1e-3);
}
