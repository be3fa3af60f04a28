// C99 that is also C++ and that sdcc takes.
#include "emit/source.h"

#include "base/text.h"
#include "emit/assembly.h"

static const char attribute_macros[] = "#ifndef WB_ALIGNED\n"
                                       "#ifdef __SDCC\n"
                                       "#define WB_ALIGNED(bytes)\n"
                                       "#define WB_UNUSED\n"
                                       "#else\n"
                                       "#define WB_ALIGNED(bytes) __attribute__((aligned(bytes)))\n"
                                       "#define WB_UNUSED __attribute__((unused))\n"
                                       "#endif\n"
                                       "#endif\n\n";

static void add_member(const struct source *source, const char *declaration, const char *about)
{
    buffer_printf(source->out, "    %-31s // %s\n", declaration, about);
}

static void add_record_type(const struct source *source, const struct record_type *type)
{
    struct arena *arena = source->out->arena;
    buffer_printf(source->out, "typedef struct %s {\n", type->name);
    for (const struct record_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        const char *length = field->length ? arena_printf(arena, "[%u]", field->length) : "";
        add_member(source, arena_printf(arena, "%s %s%s;", field->type->name, field->name, length),
                   field->about);
    }
    buffer_printf(source->out, "} %s;\n\n", type->name);
}

static bool is_first_of_its_type(const struct asset_kind *kind, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (kind->tables[i].type == kind->tables[index].type)
            return false;
    }
    return true;
}

// Under the same guard as in formats/, so that either header may come first.
static void add_types(const struct source *source)
{
    const struct asset_kind *kind = source->asset->kind;
    struct buffer *out = source->out;
    const char *guard = text_upper_case(out->arena, kind->name);
    buffer_printf(out, "#include <stdint.h>\n\n#ifndef WB_%s_TYPES\n#define WB_%s_TYPES\n", guard,
                  guard);
    for (size_t i = 0; i < kind->table_count; i++) {
        if (kind->tables[i].type->field_count && is_first_of_its_type(kind, i))
            add_record_type(source, kind->tables[i].type);
    }
    buffer_printf(out, "typedef struct wb_%s {\n", kind->name);
    for (size_t i = 0; i < kind->table_count; i++)
        buffer_printf(out, "    const %s *%s;\n", kind->tables[i].type->name, kind->tables[i].name);
    buffer_add_text(out, "    struct {\n");
    for (size_t i = 0; i < kind->table_count; i++)
        buffer_printf(out, "        uint32_t %s;\n", kind->tables[i].name);
    buffer_printf(out, "    } count;\n    uint8_t bank;\n} wb_%s;\n#endif\n\n", kind->name);
}

static void add_value(struct buffer *out, const struct record_type *type, const uint8_t *bytes)
{
    const int64_t value = integer_read(type, bytes);
    if (value == INT32_MIN) {
        buffer_add_text(out, "INT32_MIN");
        return;
    }
    add_integer(out, value);
    if (value > INT32_MAX)
        buffer_add_text(out, "u");
}

static void add_record(struct buffer *out, const struct record_type *type, const uint8_t *bytes)
{
    if (type->field_count == 0) {
        add_value(out, type, bytes);
        return;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const struct record_field *field = &type->fields[i];
        buffer_add_text(out, i ? ", " : "{");
        for (size_t item = 0; item < field_bytes(field); item += field->type->size) {
            if (field->length)
                buffer_add_text(out, item ? ", " : "{");
            add_value(out, field->type, bytes + item);
        }
        if (field->length)
            buffer_add_text(out, "}");
        bytes += field_bytes(field);
    }
    buffer_add_text(out, "}");
}

static void add_row(struct buffer *out, const struct record_type *type, const uint8_t *bytes,
                    size_t count)
{
    if (type == &record_uint8_t) {
        add_byte_row(out, bytes, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        buffer_add_text(out, i ? ", " : "");
        add_record(out, type, bytes + i * type->size);
    }
}

static void add_table(const struct source *source, const struct table *table, const char *storage)
{
    struct buffer *out = source->out;
    const struct record_type *type = table->type;
    const uint32_t per_line = type->field_count ? 1 : type->size == 1 ? BYTES_A_ROW : 8;
    add_comment(source, table->schema->about);
    buffer_printf(out, "%sconst %s %s[%u] WB_ALIGNED(%u) = {\n", storage, type->name,
                  table_symbol(source, table), table->count, table->alignment);
    for (uint32_t first = 0; first < table->count; first += per_line) {
        const uint32_t rest = table->count - first;
        buffer_add_text(out, "    ");
        add_row(out, type, table->data + (size_t)first * type->size,
                rest < per_line ? rest : per_line);
        buffer_add_text(out, ",\n");
    }
    buffer_add_text(out, "};\n\n");
}

static bool has_bank_pragma(const struct asset *asset)
{
    return asset->target == TARGET_GBDK && asset->bank;
}

// The pragma would put a const structure in the very bank that it is needed to find.
static const char *asset_qualifier(const struct asset *asset)
{
    return has_bank_pragma(asset) && !asset->address ? "" : "const ";
}

static void add_asset(const struct source *source, const char *storage)
{
    const struct asset *asset = source->asset;
    struct buffer *out = source->out;
    buffer_printf(out, "%s%swb_%s %s WB_UNUSED = {\n", storage, asset_qualifier(asset),
                  asset->kind->name, asset_symbol(source));
    for (size_t i = 0; i < asset->kind->table_count; i++)
        buffer_printf(out, "    %s,\n",
                      asset->tables[i].count ? table_symbol(source, &asset->tables[i]) : "0");
    for (size_t i = 0; i < asset->kind->table_count; i++)
        buffer_printf(out, "%s%u", i ? ", " : "    {", asset->tables[i].count);
    if (has_bank_pragma(asset))
        buffer_printf(out, "},\n#ifdef BANKREF\n    BANK(%s),\n#else\n    %u,\n#endif\n};\n",
                      asset_symbol(source), asset->bank);
    else
        buffer_printf(out, "},\n    %u,\n};\n", asset->bank);
}

// GBDK's compiler driver defines __PORT_sm83. Without GBDK the file still compiles.
static void add_bank_reference(const struct source *source, const char *macro)
{
    if (source->asset->target == TARGET_GBDK)
        buffer_printf(source->out,
                      "#ifdef __PORT_sm83\n#include <gbdk/platform.h>\n#endif\n"
                      "#ifdef %s\n%s(%s)\n#endif\n\n",
                      macro, macro, asset_symbol(source));
}

static void add_externs(const struct source *source)
{
    const struct asset *asset = source->asset;
    struct buffer *out = source->out;
    for (const struct table *table = asset->tables;
         table < asset->tables + asset->kind->table_count; table++) {
        if (table->count == 0)
            continue;
        // To sdcc a table that spans banks is too long to be an array.
        const bool has_length = records_in_bank(asset, table, 0) == table->count;
        add_comment(source, table->schema->about);
        buffer_printf(out, "extern const %s %s[%s];\n", table->type->name,
                      table_symbol(source, table),
                      has_length ? arena_printf(out->arena, "%u", table->count) : "");
    }
    buffer_printf(out, "\nextern %swb_%s %s;\n\n", asset_qualifier(asset), asset->kind->name,
                  asset_symbol(source));
}

// C cannot say this. sdcc's __at() comes close, but its linker moves one file's __at() data by
// the size of another's.
static void add_placed_definitions(const struct source *source)
{
    buffer_add_text(source->out, "#ifdef __SDCC\n");
    add_externs(source);
    buffer_printf(source->out,
                  "// Puts each table in its ROM bank.\nvoid %s_place(void) __naked\n{\n__asm\n",
                  asset_symbol(source));
    add_sdas_definitions(source);
    buffer_add_text(source->out, "__endasm;\n}\n#else\n\n");
}

static void add_definitions(const struct source *source, const char *storage)
{
    if (source->asset->address)
        add_placed_definitions(source);
    buffer_add_text(source->out, attribute_macros);
    for (size_t i = 0; i < source->asset->kind->table_count; i++) {
        if (source->asset->tables[i].count)
            add_table(source, &source->asset->tables[i], storage);
    }
    add_asset(source, storage);
    if (source->asset->address)
        buffer_add_text(source->out, "#endif\n");
}

static void begin_header(const struct source *source)
{
    add_banner(source);
    buffer_printf(source->out, "#ifndef WIREBAKE_%s_H\n#define WIREBAKE_%s_H\n\n",
                  asset_symbol(source), asset_symbol(source));
    add_types(source);
    add_constants(source, "#define ", " ");
}

void emit_whole_header(const struct asset *asset, const char *name, struct buffer *out)
{
    const struct source source = {asset, name, out, "//"};
    begin_header(&source);
    add_definitions(&source, "static ");
    buffer_add_text(out, "\n#endif\n");
}

void emit_declarations(const struct asset *asset, const char *name, struct buffer *out)
{
    const struct source source = {asset, name, out, "//"};
    begin_header(&source);
    add_bank_reference(&source, "BANKREF_EXTERN");
    buffer_add_text(out, "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n");
    add_externs(&source);
    buffer_add_text(out, "#ifdef __cplusplus\n}\n#endif\n\n#endif\n");
}

// It repeats the types instead of including its header, whose name may be any text at all.
void emit_c(const struct asset *asset, const char *name, struct buffer *out)
{
    const struct source source = {asset, name, out, "//"};
    add_banner(&source);
    if (has_bank_pragma(asset))
        buffer_printf(out, "#ifdef __SDCC\n#pragma bank %u\n#endif\n\n", asset->bank);
    add_types(&source);
    add_bank_reference(&source, "BANKREF");
    if (has_bank_pragma(asset))
        buffer_printf(out, "#ifdef BANKREF\nBANKREF_EXTERN(%s)\n#endif\n\n", asset_symbol(&source));
    add_definitions(&source, "");
}
