// Stanford PLY, as text or in either byte order. assimp would fill missing numbers with zeros, and
// pass over edges and the colours of faces.
#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "mesh/read/draft.h"
#include "mesh/read/scanner.h"

#define HEADER_LINE_LIMIT 1000
#define STRIP_END (-1)

enum kind { KIND_VERTEX, KIND_FACE, KIND_STRIPS, KIND_EDGE, KIND_MATERIAL, KIND_OTHER };
static const char *const kind_names[] = {"vertex", "face", "tristrips", "edge", "material"};

// What a property means. Those from ROLE_INDICES to ROLE_UVS are lists.
enum role {
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_RED,
    ROLE_GREEN,
    ROLE_BLUE,
    ROLE_U,
    ROLE_V,
    ROLE_FROM,
    ROLE_TO,
    ROLE_TEXTURE,
    ROLE_MATERIAL,
    ROLE_INDICES,
    ROLE_UVS,
    ROLE_NONE,
};
static const char *const role_names[ROLE_NONE][3] = {
    {"x"},
    {"y"},
    {"z"},
    {"red", "r", "diffuse_red"},
    {"green", "g", "diffuse_green"},
    {"blue", "b", "diffuse_blue"},
    {"u", "s", "texture_u"},
    {"v", "t", "texture_v"},
    {"vertex1"},
    {"vertex2"},
    {"texnumber"},
    {"material_index"},
    {"vertex_indices", "vertex_index"},
    {"texcoord"},
};

static const struct type {
    const char *names[2];
    size_t size;
    bool is_signed, is_real;
    double full; // A colour channel's greatest value.
} types[] = {
    {{"char", "int8"}, 1, true, false, UINT8_MAX},
    {{"uchar", "uint8"}, 1, false, false, UINT8_MAX},
    {{"short", "int16"}, 2, true, false, UINT16_MAX},
    {{"ushort", "uint16"}, 2, false, false, UINT16_MAX},
    {{"int", "int32"}, 4, true, false, UINT8_MAX},
    {{"uint", "uint32"}, 4, false, false, UINT8_MAX},
    {{"float", "float32"}, 4, true, true, 1},
    {{"double", "float64"}, 8, true, true, 1},
};

struct property {
    const struct type *type, *count_type; // Only a list has a count.
    enum role role;
};

struct element {
    enum kind kind;
    size_t rows;
    LIST(struct property) properties;
    bool has[ROLE_NONE + 1];
};

// A face's own colour, or else its material's.
struct face_look {
    uint32_t color, material;
};

struct ply {
    struct draft *draft;
    struct scanner scanner;
    bool is_text, is_big_endian, painted;
    LIST(struct element) elements;
    size_t vertex_count, texture_count;

    double values[ROLE_NONE + 1]; // Of the row in hand, with colours from 0 to 1.
    LIST(double) indices, uvs;

    LIST(struct corner_paint) vertex_paint;
    LIST(struct face_look) looks; // Beside the faces.
    LIST(uint32_t) material_colors;
};

#define fail(ply, ...) scanner_fail(&(ply)->scanner, __VA_ARGS__)
#define CUT_SHORT "the file ends before all that its header promises; copy or export it again"

static bool is_index(double value, size_t count)
{
    return value >= 0 && value < (double)count && value == (uint32_t)value;
}

static bool find_type(struct ply *ply, const char *word, const struct type **type)
{
    for (*type = types; *type < types + COUNT_OF(types); ++*type) {
        if (word_is_among(word, (*type)->names, COUNT_OF(types->names)))
            return true;
    }
    return fail(ply, "'%s' is not a type of PLY; use one such as uchar, int or float", word);
}

static bool declare_property(struct ply *ply)
{
    if (ply->elements.count == 0)
        return fail(ply, "a property needs an element above it");
    struct element *element = &ply->elements.items[ply->elements.count - 1];
    struct property property = {0};
    const char *word = scanner_word(&ply->scanner);
    if (strcasecmp(word, "list") == 0) {
        if (!find_type(ply, scanner_word(&ply->scanner), &property.count_type))
            return false;
        word = scanner_word(&ply->scanner);
    }
    if (!find_type(ply, word, &property.type))
        return false;
    word = scanner_word(&ply->scanner);
    while (property.role < ROLE_NONE &&
           !word_is_among(word, role_names[property.role], COUNT_OF(role_names[0])))
        property.role++;
    if ((property.role >= ROLE_INDICES) != (property.count_type != nullptr))
        property.role = ROLE_NONE;
    if (element->kind == KIND_OTHER && property.role == ROLE_INDICES && element->rows > 0)
        job_warn(ply->draft->job, ply->draft->path, ply->scanner.line,
                 "this element is left out; export it as faces or edges");
    element->has[property.role] = true;
    ply->painted |= property.role == ROLE_RED && element->kind != KIND_EDGE;
    LIST_PUSH(&ply->draft->scratch, &element->properties, property);
    return true;
}

static bool declare_element(struct ply *ply)
{
    const char *name = scanner_word(&ply->scanner);
    struct element element = {0};
    while (element.kind < KIND_OTHER && strcasecmp(name, kind_names[element.kind]) != 0)
        element.kind++;
    double rows;
    if (!scanner_number(&ply->scanner, &rows) || rows < 0 || rows != floor(rows))
        return fail(ply, "an element has a name and a count, as in 'element vertex 8'");
    element.rows = (size_t)fmin(rows, (double)FILE_SIZE_LIMIT);
    ply->vertex_count += element.kind == KIND_VERTEX ? element.rows : 0;
    LIST_PUSH(&ply->draft->scratch, &ply->elements, element);
    const uint32_t line = ply->scanner.line;
    return draft_within(ply->draft, line, ply->vertex_count, VERTEX_LIMIT, "vertices") &&
           draft_within(ply->draft, line, element.rows * (element.kind == KIND_FACE), FACE_LIMIT,
                        "faces") &&
           draft_within(ply->draft, line, element.rows * (element.kind == KIND_EDGE), LINE_LIMIT,
                        "lines");
}

// MeshLab names each texture in a comment. They are the coats after the first.
static bool read_comment(struct ply *ply)
{
    struct draft *draft = ply->draft;
    struct coat coat = {COLOR_NONE};
    if (strncasecmp(ply->scanner.at, "TextureFile", strlen("TextureFile")) == 0) {
        scanner_word(&ply->scanner);
        if (!texture_set_open(&draft->textures, draft->path, ply->scanner.line,
                              scanner_name(&ply->scanner), (struct bytes){0}, &coat.texture.bitmap))
            return false;
        LIST_PUSH(&draft->scratch, &draft->coats, coat);
        ply->texture_count++;
        ply->painted = true;
    }
    ply->scanner.at += strcspn(ply->scanner.at, "\r\n"); // Even if it ends in a backslash.
    return true;
}

static bool read_header(struct ply *ply)
{
    char keyword[KEYWORD_SIZE];
    if (!scanner_next_statement(&ply->scanner, keyword) || strcmp(keyword, "ply") != 0)
        return fail(ply, "a PLY file starts with 'ply'; export it again");
    bool ok = true;
    for (size_t count = 0; ok && scanner_next_statement(&ply->scanner, keyword);) {
        if (strcmp(keyword, "end_header") == 0)
            return true;
        if (strcmp(keyword, "format") == 0) {
            const char *format = scanner_word(&ply->scanner);
            ply->is_text = strncasecmp(format, "binary", strlen("binary")) != 0;
            ply->is_big_endian = strcasecmp(format, "binary_big_endian") == 0;
        }
        ok = draft_within(ply->draft, ply->scanner.line, ++count, HEADER_LINE_LIMIT,
                          "lines of header") &&
             (strcmp(keyword, "element") == 0    ? declare_element(ply)
              : strcmp(keyword, "property") == 0 ? declare_property(ply)
                                                 : read_comment(ply));
    }
    return ok && fail(ply, "the header has no 'end_header'; copy or export the file again");
}

static bool read_binary_number(struct ply *ply, const struct type *type, double *value)
{
    struct scanner *scanner = &ply->scanner;
    if ((size_t)(scanner->end - scanner->at) < type->size)
        return fail(ply, CUT_SHORT);
    uint64_t bits = 0;
    double range = 1;
    for (size_t i = 0; i < type->size; i++) {
        bits = bits << 8 | (uint8_t)scanner->at[ply->is_big_endian ? i : type->size - 1 - i];
        range *= 256;
    }
    scanner->at += type->size;
    float narrow;
    if (type->size == sizeof *value)
        memcpy(value, &bits, sizeof *value);
    else if (type->is_real)
        *value = *(float *)memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    else
        *value = (double)bits - (type->is_signed && (double)bits >= range / 2 ? range : 0);
    return true;
}

// A word that is no number is NaN, which matters only if the property is used.
static bool read_number(struct ply *ply, const struct type *type, double *value)
{
    if (!ply->is_text)
        return read_binary_number(ply, type, value);
    if (scanner_at_end(&ply->scanner))
        return fail(ply, "this line has fewer numbers than the header says; export the file again");
    if (!scanner_number(&ply->scanner, value)) {
        scanner_word(&ply->scanner);
        *value = NAN;
    }
    return true;
}

static bool read_list(struct ply *ply, const struct property *property)
{
    double count, value;
    if (!read_number(ply, property->count_type, &count))
        return false;
    if (!(count >= 0 && count <= CORNER_LIMIT) || count != floor(count))
        return fail(ply, "a list cannot have %.15g numbers; export the file again", count);
    for (size_t left = (size_t)count; left > 0; left--) {
        if (!read_number(ply, property->type, &value))
            return false;
        if (property->role == ROLE_UVS)
            LIST_PUSH(&ply->draft->scratch, &ply->uvs, value);
        else if (property->role == ROLE_INDICES)
            LIST_PUSH(&ply->draft->scratch, &ply->indices, value);
    }
    return true;
}

static bool read_row(struct ply *ply, const struct element *element)
{
    ply->indices.count = ply->uvs.count = 0;
    if (ply->is_text && !scanner_next_line(&ply->scanner))
        return fail(ply, CUT_SHORT);
    for (size_t i = 0; i < element->properties.count; i++) {
        const struct property *property = &element->properties.items[i];
        double *value = &ply->values[property->role];
        if (property->count_type ? !read_list(ply, property)
                                 : !read_number(ply, property->type, value))
            return false;
        if (property->role <= ROLE_BLUE && !isfinite(*value))
            return fail(ply, "a value of '%s' is not a finite number; export the file again",
                        role_names[property->role][0]);
        if (property->role >= ROLE_RED && property->role <= ROLE_BLUE)
            *value /= property->type->full;
    }
    return true;
}

static uint32_t color_of_row(const struct ply *ply, const struct element *element)
{
    if (!element->has[ROLE_RED])
        return COLOR_NONE;
    return color_from_channels(&ply->values[ROLE_RED], draft_is_linear(ply->draft, false));
}

static bool add_vertex(struct ply *ply, const struct element *element)
{
    const double *values = ply->values;
    const struct vec3 position = {values[ROLE_X], values[ROLE_Y], values[ROLE_Z]};
    if (!draft_holds_position(position))
        return fail(ply, COORDINATE_MESSAGE);
    LIST_PUSH(ply->draft->arena, &ply->draft->positions, position);
    if (ply->painted)
        LIST_PUSH(&ply->draft->scratch, &ply->vertex_paint,
                  (struct corner_paint){element->has[ROLE_U] ? draft_uv(values[ROLE_U]) : NAN,
                                        draft_uv(values[ROLE_V]), color_of_row(ply, element)});
    return true;
}

static bool check_indices(struct ply *ply, const double *indices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_index(indices[i], ply->vertex_count))
            return fail(ply,
                        "this uses vertex %.15g, but there are only %zu, and indices start at 0",
                        indices[i], ply->vertex_count);
    }
    return true;
}

static bool add_lines(struct ply *ply, uint32_t color, const double *indices, size_t count)
{
    struct draft *draft = ply->draft;
    if (!check_indices(ply, indices, count))
        return false;
    for (size_t i = 1; i < count; i++)
        LIST_PUSH(draft->arena, &draft->lines,
                  (struct mesh_line){{(uint32_t)indices[i - 1], (uint32_t)indices[i]},
                                     draft_plain_coat(draft, color)});
    return draft_within_limits(draft, ply->scanner.line);
}

static bool add_face(struct ply *ply, uint32_t color, const double *indices, size_t count)
{
    struct draft *draft = ply->draft;
    if (count < 3)
        return add_lines(ply, color, indices, count);
    if (!draft_within(draft, ply->scanner.line, count, POLYGON_CORNER_LIMIT,
                      "corners in one face") ||
        !check_indices(ply, indices, count))
        return false;
    const double texture = ply->values[ROLE_TEXTURE], material = ply->values[ROLE_MATERIAL];
    LIST_PUSH(
        draft->arena, &draft->faces,
        (struct mesh_face){(uint32_t)draft->corners.count, (uint32_t)count,
                           is_index(texture, ply->texture_count) ? (uint32_t)texture + 1 : 0});
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(draft->arena, &draft->corners, (uint32_t)indices[i]);
    if (ply->painted) {
        LIST_PUSH(&draft->scratch, &ply->looks,
                  (struct face_look){color, is_index(material, NAME_LIMIT) ? (uint32_t)material
                                                                           : NAME_LIMIT});
        const double *uvs = ply->uvs.count == 2 * count ? ply->uvs.items : nullptr;
        for (size_t i = 0; i < count; i++)
            LIST_PUSH(draft->arena, &draft->paint,
                      (struct corner_paint){uvs ? draft_uv(uvs[2 * i]) : NAN,
                                            uvs ? draft_uv(uvs[2 * i + 1]) : NAN});
    }
    return draft_within_limits(draft, ply->scanner.line);
}

// Every other triangle of a strip is listed clockwise.
static bool add_strips(struct ply *ply, uint32_t color)
{
    const double *indices = ply->indices.items;
    for (size_t i = 0, length = 0; i < ply->indices.count; i++) {
        length = indices[i] == STRIP_END ? 0 : length + 1;
        const size_t odd = length % 2;
        if (length >= 3 &&
            !add_face(ply, color,
                      (const double[]){indices[i - 1 - odd], indices[i - 2 + odd], indices[i]}, 3))
            return false;
    }
    return true;
}

static bool add_row(struct ply *ply, const struct element *element)
{
    switch (element->kind) {
    case KIND_VERTEX:
        return add_vertex(ply, element);
    case KIND_FACE:
        return add_face(ply, color_of_row(ply, element), ply->indices.items, ply->indices.count);
    case KIND_STRIPS:
        return add_strips(ply, color_of_row(ply, element));
    case KIND_EDGE:
        return element->has[ROLE_INDICES]
                   ? add_lines(ply, color_of_row(ply, element), ply->indices.items,
                               ply->indices.count)
                   : add_lines(ply, color_of_row(ply, element), &ply->values[ROLE_FROM], 2);
    case KIND_MATERIAL:
        LIST_PUSH(&ply->draft->scratch, &ply->material_colors, color_of_row(ply, element));
        return draft_within(ply->draft, 0, ply->material_colors.count, NAME_LIMIT, "materials");
    default:
        return true;
    }
}

static bool read_element(struct ply *ply, const struct element *element)
{
    static const enum role needs[][2] = {[KIND_VERTEX] = {ROLE_X, ROLE_Y},
                                         [KIND_FACE] = {ROLE_INDICES, ROLE_INDICES},
                                         [KIND_STRIPS] = {ROLE_INDICES, ROLE_INDICES},
                                         [KIND_EDGE] = {ROLE_FROM, ROLE_TO}};
    const bool is_chain = element->kind == KIND_EDGE && element->has[ROLE_INDICES];
    for (size_t i = 0; i < 2 && element->kind < COUNT_OF(needs) && element->rows && !is_chain;
         i++) {
        if (!element->has[needs[element->kind][i]])
            return job_fail(ply->draft->job, ply->draft->path, 0,
                            "the element '%s' needs the property '%s'; export the file again",
                            kind_names[element->kind], role_names[needs[element->kind][i]][0]);
    }
    memset(ply->values, 0, sizeof ply->values);
    for (size_t row = 0; row < element->rows && element->properties.count > 0; row++) {
        if (!read_row(ply, element) || !add_row(ply, element))
            return false;
    }
    return true;
}

static bool read_body(struct ply *ply)
{
    struct scanner *scanner = &ply->scanner;
    if (!ply->is_text) {
        scanner->at += *scanner->at == '\r';
        scanner->at += *scanner->at == '\n';
        scanner->line = 0;
    }
    for (size_t i = 0; i < ply->elements.count; i++) {
        if (!read_element(ply, &ply->elements.items[i]))
            return false;
    }
    return !ply->is_text || !scanner_next_line(scanner) ||
           fail(ply, "this line is past all that the header promises; correct its counts");
}

// Faces that all have one colour give way to vertex colours.
static void paint_corners(struct ply *ply)
{
    struct draft *draft = ply->draft;
    struct face_look *looks = ply->looks.items;
    bool faces_differ = false;
    for (size_t i = 0; i < ply->looks.count; i++) {
        if (looks[i].color == COLOR_NONE && looks[i].material < ply->material_colors.count)
            looks[i].color = ply->material_colors.items[looks[i].material];
        faces_differ |= looks[i].color != looks[0].color;
    }
    for (size_t i = 0; i < ply->looks.count; i++) {
        const struct mesh_face *face = &draft->faces.items[i];
        const bool textured = draft->coats.items[face->material].texture.bitmap != nullptr;
        for (size_t j = face->first_corner; j < face->first_corner + face->corner_count; j++) {
            const struct corner_paint *vertex = &ply->vertex_paint.items[draft->corners.items[j]];
            struct corner_paint *paint = &draft->paint.items[j];
            if (isnan(paint->u))
                *paint = *vertex;
            const bool by_face = faces_differ || (vertex->color == COLOR_NONE && !textured);
            paint->color = by_face ? looks[i].color : vertex->color;
        }
    }
}

bool ply_read(struct draft *draft)
{
    struct bytes file;
    if (!file_read(draft->job, draft->path, FILE_SIZE_LIMIT, &file))
        return false;
    // What starts otherwise can only be text with a byte-order mark.
    if (strncasecmp((const char *)file.data, "ply", 3) != 0 &&
        !text_decode(draft->job, draft->path, &file))
        return false;
    struct ply ply = {draft, scanner_new(draft->job, draft->path, file), .is_text = true};
    LIST_PUSH(&draft->scratch, &draft->coats, (struct coat){COLOR_NONE});
    const bool ok = read_header(&ply) && read_body(&ply);
    scanner_close(&ply.scanner);
    if (ok)
        paint_corners(&ply);
    return ok;
}
