// Wavefront OBJ: vertices, faces and lines, in one pass over the text.
#include <string.h>

#include "base/file.h"
#include "mesh/read/obj_reader.h"

#define INDEX_DIGIT_LIMIT 18 // That an int64_t holds.

static const char *const index_kind_names[] = {"vertex", "texture coordinate", "normal"};

static bool read_vertex(struct obj *obj)
{
    struct draft *draft = obj->draft;
    double values[7];
    const int count = scanner_numbers(&obj->scanner, "v", values, 3, 7, false);
    if (count == 0)
        return false;
    if (count == 5)
        return scanner_fail(&obj->scanner,
                            "'v' has 5 numbers; write x y z, or x y z red green blue");
    const struct vec3 position = {values[0], values[1], values[2]};
    if (!draft_holds_position(position))
        return scanner_fail(&obj->scanner, COORDINATE_MESSAGE);
    if (count >= 6) {
        while (obj->colors.count < draft->positions.count)
            LIST_PUSH(&draft->scratch, &obj->colors, (struct obj_color){{NAN}});
        struct obj_color color;
        for (int i = 0; i < 3; i++)
            color.channels[i] = values[3 + i] < 0           ? 0
                                : values[3 + i] > UINT8_MAX ? UINT8_MAX
                                                            : (float)values[3 + i];
        LIST_PUSH(&draft->scratch, &obj->colors, color);
    }
    LIST_PUSH(draft->arena, &draft->positions, position);
    return ++obj->counts[INDEX_VERTEX] <= VERTEX_LIMIT ||
           draft_within_limits(draft, obj->scanner.line);
}

// Exporters write NaN for the normals and texture coordinates of faces with no area.
static bool read_texture_coordinate(struct obj *obj)
{
    double values[3] = {0};
    if (!scanner_numbers(&obj->scanner, "vt", values, 1, 3, true))
        return false;
    LIST_PUSH(&obj->draft->scratch, &obj->uvs,
              (struct obj_uv){draft_uv(values[0]), draft_uv(values[1])});
    return draft_within(obj->draft, obj->scanner.line, ++obj->counts[INDEX_UV], CORNER_LIMIT,
                        "texture coordinates");
}

static bool read_normal(struct obj *obj)
{
    double values[4];
    obj->counts[INDEX_NORMAL]++;
    return scanner_numbers(&obj->scanner, "vn", values, 3, 4, true);
}

// Returns where the index ends, which is `at` if there is none.
static inline const char *scan_index(const char *at, int64_t *index)
{
    const char *start = at + (*at == '-' || *at == '+'), *end = start;
    uint64_t size = 0;
    for (; is_digit(*end); end++)
        size = size * 10 + (uint64_t)(*end - '0');
    if (end == start || end - start > INDEX_DIGIT_LIMIT)
        return at;
    *index = *at == '-' ? -(int64_t)size : (int64_t)size;
    return end;
}

// For an index that is not simply one of those defined so far. Makes it count from 1, with 0 for
// a texture coordinate or normal that is absent.
static bool resolve_index(struct obj *obj, enum index_kind kind, int64_t *index)
{
    const uint32_t count = obj->counts[kind];
    if (*index > count) {
        if (*index > obj->furthest[kind]) {
            obj->furthest[kind] = *index;
            LIST_PUSH(&obj->draft->scratch, &obj->promises,
                      (struct obj_promise){*index, obj->scanner.line, kind});
        }
        return true;
    }
    if (kind != INDEX_VERTEX && (*index == 0 || count == 0)) {
        *index = 0;
        return true;
    }
    if (*index == 0)
        return scanner_fail(&obj->scanner, "there is no vertex 0: OBJ counts them from 1");
    if (-*index > count)
        return scanner_fail(&obj->scanner,
                            "this uses %s %lld, but only %u are defined above this line",
                            index_kind_names[kind], (long long)*index, count);
    *index += (int64_t)count + 1;
    return true;
}

static inline bool check_index(struct obj *obj, enum index_kind kind, int64_t *index)
{
    return (uint64_t)(*index - 1) < obj->counts[kind] || resolve_index(obj, kind, index);
}

static bool fail_corner(struct scanner *scanner)
{
    const uint32_t line = scanner->line;
    const char *word = scanner_word(scanner);
    return job_fail(scanner->job, scanner->path, line,
                    "'%s' is not a corner; write whole numbers as v, v/vt, v//vn or v/vt/vn", word);
}

// The bulk of a large file is corners that are just a vertex defined above. This takes as many as
// there are, and as the list has room for.
static void read_plain_corners(struct obj *obj)
{
    struct draft *draft = obj->draft;
    const char *at = obj->scanner.at;
    size_t count = draft->corners.count;
    while (count < draft->corners.capacity) {
        uint32_t vertex = 0;
        const char *end = at + scanner_short_digits(&obj->scanner, at, &vertex);
        const bool more = *end == ' ' && is_digit(end[1]);
        if (vertex - 1 >= obj->counts[INDEX_VERTEX] || !(more || *end == '\n' || *end == '\r'))
            break;
        draft->corners.items[count++] = vertex - 1;
        at = end + more;
        if (!more)
            break;
    }
    obj->scanner.at = at;
    draft->corners.count = count;
}

// Adds the statement's corners to the draft's.
static bool read_corners(struct obj *obj)
{
    struct draft *draft = obj->draft;
    struct scanner *scanner = &obj->scanner;
    read_plain_corners(obj);
    while (!scanner_at_end(scanner)) {
        int64_t vertex = 0, uv = 0, normal = 0;
        const char *end = scan_index(scanner->at, &vertex);
        const bool has_vertex = end != scanner->at, has_more = *end == '/';
        if (has_more) {
            end = scan_index(end + 1, &uv);
            end = *end == '/' ? scan_index(end + 1, &normal) : end;
        }
        if (!has_vertex || !scanner_end_word(scanner, end))
            return fail_corner(scanner);
        if (!check_index(obj, INDEX_VERTEX, &vertex) ||
            (has_more &&
             !(check_index(obj, INDEX_UV, &uv) && check_index(obj, INDEX_NORMAL, &normal))))
            return false;
        if (uv > 0 && obj->material > 0) {
            while (obj->corner_uvs.count < draft->corners.count)
                LIST_PUSH(&draft->scratch, &obj->corner_uvs, 0);
            LIST_PUSH(&draft->scratch, &obj->corner_uvs, (uint32_t)uv);
        }
        LIST_PUSH(draft->arena, &draft->corners, (uint32_t)(vertex - 1));
        if (draft->corners.count > CORNER_LIMIT)
            return draft_within_limits(draft, scanner->line);
    }
    return true;
}

static void drop_corners(struct obj *obj, size_t first)
{
    obj->draft->corners.count = first;
    obj->corner_uvs.count = obj->corner_uvs.count < first ? obj->corner_uvs.count : first;
}

static bool corners_to_lines(struct obj *obj, size_t first)
{
    struct draft *draft = obj->draft;
    const uint32_t *corners = draft->corners.items;
    if (draft->corners.count - first < 2)
        return scanner_fail(&obj->scanner, "a line needs at least 2 vertices");
    for (size_t i = first + 1; obj->picked && i < draft->corners.count; i++)
        LIST_PUSH(draft->arena, &draft->lines,
                  (struct mesh_line){{corners[i - 1], corners[i]}, obj->material});
    drop_corners(obj, first);
    return draft_within_limits(draft, obj->scanner.line);
}

static bool read_line(struct obj *obj)
{
    const size_t first = obj->draft->corners.count;
    return read_corners(obj) && corners_to_lines(obj, first);
}

static bool read_face(struct obj *obj)
{
    struct draft *draft = obj->draft;
    const size_t first = draft->corners.count;
    if (!read_corners(obj))
        return false;
    const size_t count = draft->corners.count - first;
    if (count == 2 && obj->library.from_blender) // How Blender used to write a loose edge.
        return corners_to_lines(obj, first);
    if (count < 3)
        return scanner_fail(&obj->scanner,
                            "a face needs at least 3 corners, but this has %zu; use 'l' for a line",
                            count);
    if (count > POLYGON_CORNER_LIMIT)
        return draft_within(draft, obj->scanner.line, count, POLYGON_CORNER_LIMIT,
                            "corners in one face");
    if (obj->picked)
        LIST_PUSH(draft->arena, &draft->faces,
                  (struct mesh_face){(uint32_t)first, (uint32_t)count, obj->material});
    else
        drop_corners(obj, first);
    return draft->faces.count <= FACE_LIMIT || draft_within_limits(draft, obj->scanner.line);
}

static bool use_material(struct obj *obj)
{
    const uint32_t line = obj->scanner.line;
    obj->material = name_table_add(&obj->material_names, scanner_name(&obj->scanner));
    if (obj->material == obj->material_lines.count)
        LIST_PUSH(&obj->draft->scratch, &obj->material_lines, line);
    return draft_within(obj->draft, line, obj->material, NAME_LIMIT, "materials");
}

// The format makes each word a group of its own, but many tools write one name with spaces.
static bool picks_group(struct draft *draft, const char *names)
{
    bool picked = draft_picks_part(draft, names);
    for (const char *const *wanted = draft->options->objects; wanted && *wanted; wanted++) {
        const size_t size = strlen(*wanted);
        for (const char *word = names; *word; word += strspn(word, " ")) {
            if (strncmp(word, *wanted, size) == 0 && (word[size] == ' ' || !word[size]))
                picked |= draft_picks_part(draft, *wanted);
            word += strcspn(word, " ");
        }
    }
    return picked;
}

static bool start_part(struct obj *obj, bool is_object)
{
    const char *name = scanner_name(&obj->scanner);
    if (is_object)
        obj->picked = obj->object_picked = draft_picks_part(obj->draft, name);
    else
        obj->picked = picks_group(obj->draft, name) || obj->object_picked;
    return true;
}

// Passing over a mistyped vertex would shift all that follow.
static bool check_unknown_keyword(struct obj *obj, const char *keyword)
{
    const char *after = keyword + 1 + (keyword[0] == 'v' && keyword[1] == 't');
    if (strchr("vfl", keyword[0]) && *after && strchr("0123456789+-.,;:=", *after))
        return scanner_fail(&obj->scanner,
                            "'%s' is not a keyword; put spaces after the keyword and between "
                            "the numbers",
                            keyword);
    if (is_digit(keyword[strspn(keyword, "+-.")]) && obj->counts[INDEX_VERTEX] > 0)
        return scanner_fail(&obj->scanner, "this line starts with a number; give it a keyword, or "
                                           "end the line above with a backslash");
    if (!obj->curve_line && (strcmp(keyword, "surf") == 0 || strcmp(keyword, "curv") == 0))
        obj->curve_line = obj->scanner.line;
    return true;
}

static bool read_statement(struct obj *obj, const char *keyword)
{
    switch (keyword[1] ? '\0' : keyword[0]) {
    case 'v':
        return read_vertex(obj);
    case 'f':
        return read_face(obj);
    case 'l':
        return read_line(obj);
    case 'o':
    case 'g':
        return start_part(obj, keyword[0] == 'o');
    default:
        break;
    }
    if (strcmp(keyword, "vt") == 0)
        return read_texture_coordinate(obj);
    if (strcmp(keyword, "vn") == 0)
        return read_normal(obj);
    if (strcmp(keyword, "fo") == 0)
        return read_face(obj);
    if (strcmp(keyword, "usemtl") == 0)
        return use_material(obj);
    if (strcmp(keyword, "mtllib") == 0) {
        const uint32_t line = obj->scanner.line;
        return mtl_library_add(&obj->library, scanner_name(&obj->scanner), line);
    }
    return check_unknown_keyword(obj, keyword);
}

static bool check_promises(const struct obj *obj)
{
    for (size_t i = 0; i < obj->promises.count; i++) {
        const struct obj_promise *promise = &obj->promises.items[i];
        const uint32_t count = obj->counts[promise->kind];
        // People strip the vt and vn lines from a file, and leave its faces as they were.
        if (promise->index > count && (count > 0 || promise->kind == INDEX_VERTEX))
            return job_fail(obj->draft->job, obj->draft->path, promise->line,
                            "this uses %s %lld, but the file defines only %u",
                            index_kind_names[promise->kind], (long long)promise->index, count);
    }
    return true;
}

bool obj_read(struct draft *draft)
{
    struct obj obj = {.draft = draft, .material_names = {.arena = &draft->scratch}};
    if (!scanner_open(&obj.scanner, draft->job, draft->path, FILE_SIZE_LIMIT))
        return false;
    obj.library = mtl_library_new(draft, scanner_is_from_blender(&obj.scanner));
    obj.picked = obj.object_picked = !draft->options->objects;
    name_table_add(&obj.material_names, "");
    LIST_PUSH(&draft->scratch, &obj.material_lines, 0);

    bool ok = true;
    for (char keyword[KEYWORD_SIZE]; ok && scanner_next_statement(&obj.scanner, keyword);)
        ok = read_statement(&obj, keyword);
    scanner_close(&obj.scanner);
    if (ok && obj.curve_line)
        job_warn(draft->job, draft->path, obj.curve_line,
                 "free-form curves and surfaces are left out; export them as polygons");
    return ok && check_promises(&obj) && obj_apply_materials(&obj);
}
