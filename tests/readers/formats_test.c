// FBX, DAE and 3DS, and what every exported format must do.
#include <string.h>

#include "readers/reading.h"

#define QUAD " 0,0,0 1,0,0 1,1,0 0,1,0\n"
#define Z_UP_QUAD " 0,0,0 1,0,0 1,0,-1 0,0,-1\n"

// assimp's exporter's name for a format, its extension, and what it can keep of an orange triangle.
static const char *const exports[][3] = {
    {"fbxa", "FBX", "ff8000" TRIANGLE},
    {"collada", "dae", "ff8000" TRIANGLE},
    {"3ds", "3ds", "ff8000 0,0,0 1,0,0 0,0,-1\n"},
    {"stl", "stl", GREY TRIANGLE},
    {"stlb", "stl", GREY TRIANGLE},
    {"plyb", "ply", GREY TRIANGLE},
    {"glb2", "glb", "ffbc00" TRIANGLE},
};

TEST_EACH(each_format_is_read_and_refused_when_cut_short, COUNT_OF(exports))
{
    write_text("a.mtl", "newmtl a\nKd 1 0.501961 0\n");
    write_text("a.obj", "mtllib a.mtl\nusemtl a\n" TRIANGLE_VERTICES "f 1 2 3\n");
    const char *path = format_text("b.%s", exports[_i][1]);
    run_ok("assimp export a.obj %s -f%s", path, exports[_i][0]);
    assert_text(describe_file(path, nullptr), exports[_i][2]);
    const struct bytes whole = read_bytes(path);
    write_bytes(path, whole.data, whole.size * 2 / 3);
    assert_contains(refusal_of(path, nullptr),
                    strcmp(exports[_i][0], "stl") ? " again" : "b.stl:6:");
}

static void write_dae(const char *asset, const char *nodes, const char *scene)
{
    write_text(
        "a.dae",
        format_text(
            "<COLLADA version='1.4.1'><asset>%s</asset><library_effects><effect id='e'>"
            "<profile_COMMON><technique sid='t'><lambert><diffuse><color>0.5 0 0 "
            "1</color></diffuse>"
            "</lambert></technique></profile_COMMON></effect></library_effects><library_materials>"
            "<material id='m'><instance_effect url='#e'/></material></library_materials>"
            "<library_geometries><geometry id='g'><mesh><source id='p'><float_array id='a' "
            "count='12'>0 0 0 1 0 0 1 1 0 0 1 0</float_array><technique_common><accessor "
            "source='#a' count='4' stride='3'><param name='X'/><param name='Y'/><param name='Z'/>"
            "</accessor></technique_common></source><vertices id='v'><input semantic='POSITION' "
            "source='#p'/></vertices><polylist count='1' material='m'><input semantic='VERTEX' "
            "source='#v' offset='0'/><vcount>4</vcount><p>0 1 2 3</p></polylist></mesh></geometry>"
            "</library_geometries><library_nodes><node id='n0'><instance_geometry url='#g'/></node>"
            "%s</library_nodes><library_visual_scenes><visual_scene id='s'><node>"
            "<instance_node url='#%s'/></node></visual_scene></library_visual_scenes><scene>"
            "<instance_visual_scene url='#s'/></scene></COLLADA>",
            asset, nodes, scene));
}

TEST(a_dae_keeps_its_polygons_and_names_its_up_axis_and_its_tool)
{
    write_dae("", "", "n0");
    assert_text(describe_file("a.dae", nullptr), "800000" QUAD);
    write_dae("<contributor><authoring_tool>Blender 3.6</authoring_tool></contributor>"
              "<unit meter='0.01'/><up_axis>Z_UP</up_axis>",
              "", "n0");
    assert_text(describe_file("a.dae", nullptr), "bc0000" Z_UP_QUAD);
    assert_text(describe_file("a.dae", &(struct mesh_options){AXIS_Z}), "bc0000" Z_UP_QUAD);
    assert_text(describe_file("a.dae", &(struct mesh_options){AXIS_Y}), "bc0000" QUAD);
}

TEST(a_dae_nested_past_the_limit_is_refused)
{
    struct buffer nodes = {.arena = test_arena()};
    for (int i = 0; i < 1000; i++)
        buffer_printf(&nodes, "<node id='n%d'><instance_node url='#n%d'/></node>", i + 1, i);
    write_dae("", nodes.data, "n1000");
    assert_contains(refusal_of("a.dae", nullptr), "more than 1000 levels of nodes");
}

TEST(a_dae_polygon_of_too_many_corners_is_refused)
{
    write_dae("", "", "n0");
    run_ok("{ printf 's|<vcount>4</vcount><p>|<vcount>100001</vcount><p>'; yes 0 | head -n 99997 | "
           "tr '\\n' ' '; echo '|'; } | sed -i -f - a.dae");
    assert_contains(refusal_of("a.dae", nullptr), "more than 100000 corners in one face");
}

TEST(instances_that_multiply_without_end_are_refused)
{
    struct buffer nodes = {.arena = test_arena()};
    for (int i = 0; i < 40; i++)
        buffer_printf(
            &nodes, "<node id='n%d'><instance_node url='#n%d'/><instance_node url='#n%d'/></node>",
            i + 1, i, i);
    write_dae("", nodes.data, "n40");
    assert_contains(refusal_of("a.dae", nullptr), "far more than its size allows");
}

TEST(an_fbx_keeps_its_polygons_and_names_its_axes)
{
    write_text("a.fbx", "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                        "GlobalSettings: {\nProperties70: {\n"
                        "P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
                        "P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
                        "P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n}\n}\n"
                        "Objects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\n"
                        "Vertices: *12 {\na: 0,0,0,1,0,0,1,1,0,0,1,0\n}\n"
                        "PolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\n}\n"
                        "Model: 2, \"Model::plate\", \"Mesh\" {\nVersion: 232\n}\n}\n"
                        "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n");
    assert_text(describe_file("a.fbx", nullptr), GREY Z_UP_QUAD);
}

// Starts a record of a binary FBX. Returns its place, for end_fbx_record().
static size_t start_fbx_record(struct buffer *file, const char *name, uint32_t property_count,
                               const void *properties, uint32_t size)
{
    const size_t start = file->size;
    buffer_add(file, (const uint32_t[]){0, property_count, size}, 3 * sizeof(uint32_t));
    buffer_printf(file, "%c%s", (int)strlen(name), name);
    buffer_add(file, properties, size);
    return start;
}

static void end_fbx_record(struct buffer *file, size_t start, bool has_children)
{
    static const char end_mark[13];
    buffer_add(file, end_mark, has_children ? sizeof end_mark : 0);
    memcpy(file->data + start, &(uint32_t){(uint32_t)file->size}, sizeof(uint32_t));
}

#define FBX_START(name, count, bytes) start_fbx_record(&file, name, count, bytes, sizeof(bytes) - 1)
#define FBX_LEAF(name, count, bytes) end_fbx_record(&file, FBX_START(name, count, bytes), false)
#define FBX_ID(byte) "L" byte "\0\0\0\0\0\0\0"
#define FBX_0 "\0\0\0\0"
#define FBX_1 "\0\0\200\77"

TEST(a_binary_fbx_is_read)
{
    struct buffer file = {.arena = test_arena()};
    buffer_add(&file, "Kaydara FBX Binary  \0\32\0\350\34\0", 27);
    const size_t header = FBX_START("FBXHeaderExtension", 0, "");
    FBX_LEAF("FBXVersion", 1, "I\350\34\0\0");
    end_fbx_record(&file, header, true);
    const size_t objects = FBX_START("Objects", 0, "");
    const size_t geometry =
        FBX_START("Geometry", 3, FBX_ID("\1") "S\13\0\0\0a\0\1GeometryS\4\0\0\0Mesh");
    FBX_LEAF("Vertices", 1,
             "f\11\0\0\0" FBX_0 "\44\0\0\0" FBX_0 FBX_0 FBX_0 FBX_1 FBX_0 FBX_0 FBX_0 FBX_1 FBX_0);
    FBX_LEAF("PolygonVertexIndex", 1,
             "i\3\0\0\0" FBX_0 "\14\0\0\0" FBX_0 "\1\0\0\0\375\377\377\377");
    end_fbx_record(&file, geometry, true);
    const size_t model = FBX_START("Model", 3, FBX_ID("\2") "S\10\0\0\0a\0\1ModelS\4\0\0\0Mesh");
    FBX_LEAF("Version", 1, "I\350\0\0\0");
    end_fbx_record(&file, model, true);
    end_fbx_record(&file, objects, true);
    const size_t connections = FBX_START("Connections", 0, "");
    FBX_LEAF("C", 3, "S\2\0\0\0OO" FBX_ID("\2") FBX_ID("\0"));
    FBX_LEAF("C", 3, "S\2\0\0\0OO" FBX_ID("\1") FBX_ID("\2"));
    end_fbx_record(&file, connections, true);
    buffer_add(&file, (const char[16]){0}, 16);
    write_bytes("a.fbx", file.data, file.size);
    assert_text(describe_file("a.fbx", nullptr), GREY TRIANGLE);
}
