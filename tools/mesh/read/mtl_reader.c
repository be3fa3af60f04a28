#include "mesh/read/mtl_reader.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "mesh/read/scanner.h"
#include "mesh/read/side_file.h"

// Options of a map that take one word. The others take numbers.
static const char *const word_options[] = {"-blendu",  "-blendv", "-cc",        "-clamp",
                                           "-imfchan", "-type",   "-colorspace"};
static const char *const number_options[] = {"-o", "-s", "-t", "-mm", "-bm", "-boost", "-texres"};
// What exporters call the material of faces that have none.
static const char *const placeholder_names[] = {"", "none", "(null)", "default", "off"};

// An OBJ file and its library often differ in letter case, or in spaces and underscores.
static const char *fold_name(struct arena *arena, const char *name)
{
    struct buffer folded = {.arena = arena};
    for (; *name; name++) {
        const char letter = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        buffer_add(&folded, &letter, letter != ' ' && letter != '_');
    }
    return buffer_text(&folded);
}

static bool read_color(struct scanner *scanner, const char *keyword, bool linear, uint32_t *color)
{
    if (strncasecmp(scanner->at, "spectral", 8) == 0 || strncasecmp(scanner->at, "xyz", 3) == 0)
        return scanner_fail(scanner, "give '%s' as red, green and blue, from 0 to 1", keyword);
    double values[4];
    const int count = scanner_numbers(scanner, keyword, values, 1, 4, false);
    if (count == 0)
        return false;
    if (count == 2)
        return scanner_fail(scanner, "'%s' needs 3 numbers, but has 2", keyword);
    if (count == 1)
        values[1] = values[2] = values[0];
    const double most = fmax(values[0], fmax(values[1], values[2]));
    // A glow may be brighter than 1 and keeps its hue. Other colours that large are in bytes.
    const bool glows = strcmp(keyword, "Ke") == 0, in_bytes = !glows && most > 2;
    for (int i = 0; i < 3; i++)
        values[i] /= in_bytes ? 255 : glows ? fmax(most, 1) : 1;
    *color = color_from_channels(values, linear);
    return true;
}

// Takes one option of a map, or moves nothing where the file's name starts.
static bool read_map_option(struct scanner *scanner, struct mtl_material *material)
{
    const char *start = scanner->at;
    const uint32_t line = scanner->line;
    const char *option = scanner_word(scanner);
    if (word_is_among(option, word_options, COUNT_OF(word_options))) {
        const bool is_clamp = strcasecmp(option, "-clamp") == 0;
        const bool on = strcasecmp(scanner_word(scanner), "on") == 0;
        material->map_clamps |= is_clamp && on;
        return true;
    }
    if (word_is_among(option, number_options, COUNT_OF(number_options))) {
        double *target = strcasecmp(option, "-o") == 0   ? material->map_offset
                         : strcasecmp(option, "-s") == 0 ? material->map_scale
                                                         : nullptr;
        double value;
        for (int i = 0; i < 3 && scanner_number(scanner, &value); i++) {
            if (target && i < 2)
                target[i] = value;
        }
        return true;
    }
    scanner->at = start;
    scanner->line = line;
    return false;
}

static void read_map(struct scanner *scanner, struct arena *arena, struct mtl_material *material)
{
    material->path = scanner->path;
    material->map_line = scanner->line;
    while (read_map_option(scanner, material))
        continue;
    const char *name = scanner_name(scanner);
    material->map = *name ? arena_printf(arena, "%s", name) : nullptr;
}

// Of two materials with one name, the first counts: `ignored` takes the other.
static struct mtl_material *start_material(struct mtl_library *library, const char *name,
                                           struct mtl_material *ignored)
{
    struct arena *arena = &library->draft->scratch;
    const uint32_t index = name_table_add(&library->names, name);
    if (index < library->materials.count)
        return ignored;
    LIST_PUSH(arena, &library->materials,
              (struct mtl_material){COLOR_NONE, COLOR_NONE, COLOR_NONE, .map_scale = {1, 1}});
    if (name_table_add(&library->folded_names, fold_name(arena, name)) ==
        library->folded_materials.count)
        LIST_PUSH(arena, &library->folded_materials, index);
    return &library->materials.items[index];
}

static bool read_statements(struct mtl_library *library, struct scanner *scanner)
{
    const bool linear =
        draft_is_linear(library->draft, library->from_blender || scanner_is_from_blender(scanner));
    struct mtl_material ignored = {0}, *material = &ignored;
    bool ok = true;
    for (char keyword[KEYWORD_SIZE]; ok && scanner_next_statement(scanner, keyword);) {
        if (strcmp(keyword, "newmtl") == 0) {
            material = start_material(library, scanner_name(scanner), &ignored);
            ok = draft_within(library->draft, 0, library->materials.count, NAME_LIMIT, "materials");
        } else if (strcmp(keyword, "kd") == 0) {
            ok = read_color(scanner, "Kd", linear, &material->diffuse);
        } else if (strcmp(keyword, "ke") == 0) {
            ok = read_color(scanner, "Ke", linear, &material->glow);
        } else if (strcmp(keyword, "ka") == 0 && is_digit(*scanner->at)) {
            ok = read_color(scanner, "Ka", linear, &material->ambient);
        } else if (strcmp(keyword, "map_kd") == 0) {
            read_map(scanner, &library->draft->scratch, material);
        } else if (strcmp(keyword, "map_ke") == 0) {
            material->has_glow_map = true;
        }
    }
    return ok;
}

static bool read_file(struct mtl_library *library, const char *path)
{
    if (name_table_find(&library->paths, path) != NAME_ABSENT)
        return true;
    name_table_add(&library->paths, path);
    struct scanner scanner;
    if (!scanner_open(&scanner, library->draft->job, path, MTL_SIZE_LIMIT))
        return false;
    const bool ok = read_statements(library, &scanner);
    scanner_close(&scanner);
    return ok;
}

struct mtl_library mtl_library_new(struct draft *draft, bool from_blender)
{
    const struct name_table empty = {.arena = &draft->scratch};
    return (struct mtl_library){draft, from_blender, empty, empty, empty, empty};
}

static const char *find_default(struct draft *draft)
{
    const char *name =
        arena_printf(&draft->scratch, "%s.mtl", path_stem(draft->arena, draft->path));
    return side_file_find(draft->arena, draft->path, name);
}

bool mtl_library_add_default(struct mtl_library *library)
{
    const char *path = library->statements.names.count ? nullptr : find_default(library->draft);
    return !path || read_file(library, path);
}

// How much of a list of libraries is the first: up to a ".mtl" and a space, as names have spaces.
static size_t first_name_size(const char *names)
{
    for (const char *space = names; (space = strchr(space, ' ')); space++) {
        const char *end = space - (space > names && space[-1] == '"');
        if (end - names >= 4 && strncasecmp(end - 4, ".mtl", 4) == 0)
            return (size_t)(space - names);
    }
    return strlen(names);
}

static bool add_name(struct mtl_library *library, const char *name, uint32_t line)
{
    struct draft *draft = library->draft;
    if (name_table_find(&library->statements, name) != NAME_ABSENT)
        return true;
    if (!draft_within(draft, line, name_table_add(&library->statements, name) + 1, MTL_COUNT_LIMIT,
                      "material libraries"))
        return false;
    const char *path = side_file_find(draft->arena, draft->path, name);
    // A pair of files that was renamed still names the old library.
    if (!path && (path = find_default(draft)))
        job_note(draft->job, draft->path, line, "cannot find '%s', so reading '%s'", name,
                 path_name(path));
    if (path)
        return read_file(library, path);
    job_warn(draft->job, draft->path, line,
             "cannot find the material library '%s', so its colours are missing; put it beside "
             "the model",
             name);
    library->incomplete = true;
    return true;
}

bool mtl_library_add(struct mtl_library *library, const char *names, uint32_t line)
{
    struct arena *arena = &library->draft->scratch;
    while (*names) {
        const size_t size = first_name_size(names);
        const int quoted = size >= 2 && names[0] == '"' && names[size - 1] == '"';
        char *name = arena_printf(arena, "%.*s", (int)size - 2 * quoted, names + quoted);
        if (!add_name(library, name, line))
            return false;
        arena_release(arena, name);
        names += size + strspn(names + size, " ");
    }
    return true;
}

const struct mtl_material *mtl_library_find(struct mtl_library *library, const char *name,
                                            uint32_t line)
{
    struct draft *draft = library->draft;
    uint32_t index = name_table_find(&library->names, name);
    if (index != NAME_ABSENT)
        return &library->materials.items[index];
    index = name_table_find(&library->folded_names, fold_name(&draft->scratch, name));
    if (index != NAME_ABSENT)
        return &library->materials.items[library->folded_materials.items[index]];
    if (!library->incomplete &&
        !word_is_among(name, placeholder_names, COUNT_OF(placeholder_names))) {
        job_warn(draft->job, draft->path, line,
                 "no material library defines '%s', so its faces are grey; export the .mtl too",
                 name);
        library->incomplete = true;
    }
    return nullptr;
}

bool mtl_coat(struct draft *draft, const struct mtl_material *material, bool mapped,
              struct coat *coat)
{
    *coat = (struct coat){
        color_with_glow(material->diffuse, material->has_glow_map ? COLOR_NONE : material->glow)};
    if (coat->color == COLOR_NONE && !color_is_grey(material->ambient))
        coat->color = material->ambient;
    if (!material->map)
        return true;
    // Beside a map, black means "see the map".
    if (coat->color == COLOR_BLACK)
        coat->color = COLOR_NONE;
    if (!mapped)
        return true;
    const enum wrap wrap = material->map_clamps ? WRAP_CLAMP : WRAP_REPEAT;
    coat->texture = (struct texture){.wrap_u = wrap, .wrap_v = wrap};
    return texture_set_open(&draft->textures, material->path, material->map_line, material->map,
                            (struct bytes){0}, &coat->texture.bitmap);
}
