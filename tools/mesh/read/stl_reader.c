// STL, as text or binary. assimp refuses text in capitals, and names no line for a mistake.
#include "base/file.h"
#include "base/text.h"
#include "mesh/read/draft.h"
#include "mesh/read/scanner.h"

#define BANNER_SIZE 80
#define HEADER_SIZE 84 // Ending in the count of faces.
#define FACE_SIZE 50   // A normal, three corners, and 16 bits that may be a colour.
#define VECTOR_SIZE 12
#define COLOR_KEY "COLOR="
#define COLOR_FLAG 0x8000U

static bool add_corner(struct draft *draft, uint32_t line, struct vec3 position)
{
    if (!draft_holds_position(position))
        return job_fail(draft->job, draft->path, line, "%s",
                        isfinite(position.x + position.y + position.z)
                            ? COORDINATE_MESSAGE
                            : "a coordinate is not a finite number; export the file again");
    LIST_PUSH(draft->arena, &draft->corners, (uint32_t)draft->positions.count);
    LIST_PUSH(draft->arena, &draft->positions, position);
    return draft->positions.count <= VERTEX_LIMIT || draft_within_limits(draft, line);
}

// Of the corners from `first` on.
static void add_face(struct draft *draft, size_t first, uint32_t color)
{
    LIST_PUSH(draft->arena, &draft->faces,
              (struct mesh_face){(uint32_t)first, (uint32_t)(draft->corners.count - first),
                                 draft_plain_coat(draft, color)});
}

static bool read_vertex(struct draft *draft, struct scanner *scanner)
{
    double values[3];
    return scanner_numbers(scanner, "vertex", values, 3, 3, false) &&
           add_corner(draft, scanner->line, (struct vec3){values[0], values[1], values[2]});
}

static bool read_text(struct draft *draft, struct scanner *scanner)
{
    bool picked = !draft->options->objects, in_solid = false;
    size_t first = 0;
    for (char keyword[KEYWORD_SIZE]; scanner_next_statement(scanner, keyword);) {
        const size_t count = draft->corners.count - first;
        if (strcmp(keyword, "vertex") == 0) {
            if (picked && !read_vertex(draft, scanner))
                return false;
        } else if (picked && strcmp(keyword, "endfacet") == 0) {
            if (count < 3 || count > POLYGON_CORNER_LIMIT)
                return scanner_fail(scanner, "this facet has %zu vertices; give it 3", count);
            add_face(draft, first, COLOR_NONE);
            first += count;
        } else if (count > 0 && strcmp(keyword, "endloop") != 0) {
            return scanner_fail(scanner, "expected 'vertex', 'endloop' or 'endfacet' here");
        } else if (strcmp(keyword, "solid") == 0) {
            picked = draft_picks_part(draft, scanner_name(scanner));
            in_solid = true;
        } else if (strcmp(keyword, "endsolid") == 0 || strcmp(keyword, "end") == 0) {
            in_solid = false;
        }
    }
    return (!in_solid && draft->corners.count == first) ||
           job_fail(draft->job, draft->path, 0, CUT_SHORT_MESSAGE);
}

// Materialise's files give the model's colour in their banner. Null in any other.
static const uint8_t *find_model_color(const uint8_t *banner)
{
    for (size_t i = 0; i + strlen(COLOR_KEY) + 3 <= BANNER_SIZE; i++) {
        if (memcmp(banner + i, COLOR_KEY, strlen(COLOR_KEY)) == 0)
            return banner + i + strlen(COLOR_KEY);
    }
    return nullptr;
}

// VisCAM sets the flag on a colour, and puts blue lowest. Materialise does the opposite of both.
static uint32_t face_color(const struct draft *draft, unsigned bits, const uint8_t *model_color)
{
    const bool has_own = model_color ? bits > 0 && bits < COLOR_FLAG : bits >= COLOR_FLAG;
    if (!has_own && !model_color)
        return COLOR_NONE;
    double channels[3];
    for (int i = 0; i < 3; i++)
        channels[i] = has_own ? (bits >> 5 * (model_color ? i : 2 - i) & 31) / 31.0
                              : model_color[i] / (double)UINT8_MAX;
    return color_from_channels(channels, draft_is_linear(draft, false));
}

// Some tools pad the file.
static bool read_binary(struct draft *draft, struct bytes file)
{
    const size_t count = read_u32(file.data + BANNER_SIZE);
    if (count > (file.size - HEADER_SIZE) / FACE_SIZE)
        return job_fail(draft->job, draft->path, 0, CUT_SHORT_MESSAGE);
    if (!draft_within(draft, 0, 3 * count, VERTEX_LIMIT, "vertices"))
        return false;
    const uint8_t *model_color = find_model_color(file.data);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *face = file.data + HEADER_SIZE + i * FACE_SIZE, *bits = face + FACE_SIZE - 2;
        for (const uint8_t *at = face + VECTOR_SIZE; at < bits; at += VECTOR_SIZE) {
            if (!add_corner(draft, 0,
                            (struct vec3){read_float(at), read_float(at + 4), read_float(at + 8)}))
                return false;
        }
        add_face(draft, 3 * i, face_color(draft, bits[0] | (unsigned)bits[1] << 8, model_color));
    }
    return true;
}

// A binary file may start with "solid" too, but the top byte of its count is a NUL.
static bool is_binary(struct bytes file)
{
    const bool is_utf16 =
        file.size >= 2 && (file.data[0] ^ file.data[1]) == 1 && file.data[0] >= 0xfe;
    return file.size >= HEADER_SIZE && file.data[HEADER_SIZE - 1] == 0 && !is_utf16;
}

bool stl_read(struct draft *draft)
{
    struct bytes file;
    if (!file_read(draft->job, draft->path, FILE_SIZE_LIMIT, &file))
        return false;
    const bool binary = is_binary(file);
    if (!binary && !text_decode(draft->job, draft->path, &file))
        return false;
    struct scanner scanner = scanner_new(draft->job, draft->path, file);
    const bool ok = binary ? read_binary(draft, file) : read_text(draft, &scanner);
    scanner_close(&scanner);
    return ok;
}
