// The field and table lists of formats/, as data that the writer, the emitters and `dump` walk.
// Each kind has one file here that turns its lists into a schema and validates its contents:
//
//     DEFINE_RECORD(wb_point, WB_POINT_FIELDS);
//     DEFINE_TABLES(shape_tables, WB_SHAPE_TABLES);
//     const struct asset_kind shape_kind = {"shape", WB_KIND_SHAPE, shape_tables, ...};
#ifndef ASSET_SCHEMA_H
#define ASSET_SCHEMA_H

#include "base/arena.h"
#include "wb_asset.h"

struct record_field {
    const struct record_type *type; // Always an integer.
    const char *name;
    const char *about;
    uint8_t length; // Of an array; 0 for a single value.
};

// A structure, or with no fields a plain integer.
struct record_type {
    const char *name;
    uint8_t size, alignment;
    bool is_signed;
    const struct record_field *fields;
    size_t field_count;
};

struct table_schema {
    const struct record_type *type;
    const char *name; // Apart from `info`, no two kinds share one, so that symbols never clash.
    const char *about;
};

struct asset;

struct asset_kind {
    const char *name;
    enum wb_kind id;
    const struct table_schema *tables;
    size_t table_count;
    // Checks all that the readers and `dump` rely on, given that the tables lie inside the file,
    // have the schema's record sizes and that `info` has one record. Returns null, or the fault as
    // a clause: "a vertex lies outside its radius".
    const char *(*find_fault)(const struct asset *asset);
};

extern const struct record_type record_int8_t, record_uint8_t, record_int16_t, record_uint16_t,
    record_int32_t, record_uint32_t, record_void;

// Null when there is no such integer.
const struct record_type *integer_type(size_t size, bool is_signed);
size_t field_bytes(const struct record_field *field);
int64_t integer_read(const struct record_type *type, const void *bytes);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names.
#define SCHEMA_FIELD(type, name, about) {&record_##type, #name, about, 0},
#define SCHEMA_ARRAY(type, name, length, about) {&record_##type, #name, about, length},
#define SCHEMA_FIELD_SIZE(type, name, about) +sizeof(type)
#define SCHEMA_ARRAY_SIZE(type, name, length, about) +sizeof(type) * (length)
#define SCHEMA_TABLE(type, name, about) {&record_##type, #name, about},

#define DEFINE_RECORD(record, FIELDS)                                                          \
    static const struct record_field record##_fields[] = {FIELDS(SCHEMA_FIELD, SCHEMA_ARRAY)}; \
    static const struct record_type record_##record = {                                        \
        #record, sizeof(record),  alignof(record),                                             \
        false,   record##_fields, COUNT_OF(record##_fields)};                                  \
    static_assert(sizeof(record) == 0 FIELDS(SCHEMA_FIELD_SIZE, SCHEMA_ARRAY_SIZE),            \
                  #record " has padding, so sdcc would lay it out differently")

#define DEFINE_TABLES(name, TABLES) static const struct table_schema name[] = {TABLES(SCHEMA_TABLE)}
// NOLINTEND(bugprone-macro-parentheses)

// The position of a table in its kind: TABLE_INDEX(wb_model, vertices).
#define TABLE_INDEX(asset, table) (offsetof(asset, table) / sizeof(void *))

#endif
