#include "asset/schema.h"

#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "tables are used in place, so the host must be little-endian like the consoles");

const struct record_type record_int8_t = {"int8_t", 1, 1, true};
const struct record_type record_uint8_t = {"uint8_t", 1, 1, false};
const struct record_type record_int16_t = {"int16_t", 2, 2, true};
const struct record_type record_uint16_t = {"uint16_t", 2, 2, false};
const struct record_type record_int32_t = {"int32_t", 4, 4, true};
const struct record_type record_uint32_t = {"uint32_t", 4, 4, false};
const struct record_type record_void = {"void", 0, 1, false};

const struct record_type *integer_type(size_t size, bool is_signed)
{
    switch (size) {
    case 1:
        return is_signed ? &record_int8_t : &record_uint8_t;
    case 2:
        return is_signed ? &record_int16_t : &record_uint16_t;
    case 4:
        return is_signed ? &record_int32_t : &record_uint32_t;
    default:
        return nullptr;
    }
}

int64_t integer_read(const struct record_type *type, const void *bytes)
{
    int64_t value = *(const uint8_t *)bytes;
    if (type->size > 1)
        memcpy(&value, bytes, type->size);
    const int64_t range = (int64_t)1 << (8 * type->size);
    return type->is_signed && value >= range / 2 ? value - range : value;
}

size_t field_bytes(const struct record_field *field)
{
    return (size_t)field->type->size * (field->length ? field->length : 1U);
}
