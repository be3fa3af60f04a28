// What every compiler yields: named tables of typed records, packed as the image of a .bin.
//
// A compiler calls asset_begin(), fills in its kind's structure from formats/ (a wb_model, say)
// and hands it to asset_pack(). Everything downstream reads the packed image, through WB_OPEN()
// or through `tables`. All memory is the job's.
#ifndef ASSET_ASSET_H
#define ASSET_ASSET_H

#include "asset/schema.h"
#include "base/job.h"

#define ASSET_MAX_TABLES 24
#define ASSET_GBA_LIMIT ((size_t)32 << 20) // The largest cartridge.
#define ASSET_MAX_ALIGNMENT 256
#define ASSET_BANK_LIMIT 256 // Beyond it, the linker's bank numbers wrap.

enum target { TARGET_GBA, TARGET_GBC, TARGET_GBDK };
extern const char *const target_names[]; // Ends with null.

struct table {
    const struct table_schema *schema;
    // A compiler may set these three between asset_begin() and asset_pack().
    const struct record_type *type; // It must, for a table of `void` that has records.
    uint16_t alignment;             // At most 256. Over 4 on the GBC, it fixes the asset's address.
    // On the GBC, tables lie in the asset's first bank unless they span banks. Those come last,
    // in order, and run on into the banks that follow: byte N of the image is in the first bank
    // + N / WB_BANK_SIZE, at WB_BANK_START + N % WB_BANK_SIZE. The record size is a power of two.
    bool spans_banks;
    const uint8_t *data;
    uint32_t count;
    uint32_t offset; // In the image.
};

// A fact for people and `dump`, such as a credit or a measured error. It costs no ROM in source
// forms, where it is a comment.
struct note {
    const char *key, *value;
};

struct asset {
    const struct asset_kind *kind;
    enum target target;
    const char *source; // The file to name in messages.
    struct table tables[ASSET_MAX_TABLES];
    LIST(struct note) notes;
    uint16_t bank, address; // Of the first table; an address of 0 leaves both to the linker.
    struct bytes image;
};

void asset_begin(struct asset *asset, const struct asset_kind *kind, enum target target,
                 const char *source);
void asset_add_note(struct asset *asset, struct arena *arena, const char *key, const char *value);
void asset_add_number(struct asset *asset, struct arena *arena, const char *key, double value);

// Takes the counts from `tables`, a wb_model or the like, and sets each table's offset without
// reading any record. Returns the size of the .bin, with the notes added so far.
size_t asset_lay_out(struct asset *asset, const void *tables);
// Lays out and copies the tables into the image, then validates it as if it had been loaded.
// The image is a whole .bin only once it has been sealed, which asset_place() does.
bool asset_pack(struct asset *asset, const void *tables, struct job *job);

// Writes the asset's bank and address, and then the checksum, into the header of its packed image.
void asset_seal(struct asset *asset);
uint32_t asset_checksum(struct bytes image);

// Checks a .bin from the magic number down to each index. `image` is kept, and is 4-byte aligned.
bool asset_load(struct asset *asset, const char *path, struct bytes image, struct job *job);
// The same for an image whose header is trusted.
bool asset_open(struct asset *asset, const char *path, struct bytes image, struct job *job);
bool asset_read(struct asset *asset, const char *path, struct job *job);

// Null, or 0, when the asset has no such note. Numbers are always finite.
const char *asset_note(const struct asset *asset, const char *key);
double asset_number(const struct asset *asset, const char *key);

size_t table_bytes(const struct table *table);

// The tables that have records, as they lie in the image.
struct table_order {
    const struct table *tables[ASSET_MAX_TABLES];
    size_t count;
};
struct table_order asset_table_order(const struct asset *asset);

// The part of the image that those tables take, and the most that any of them asks for.
struct extent {
    size_t start, end;
    uint16_t alignment;
    bool spans_banks;
};
struct extent asset_extent(const struct asset *asset);

// From the start of the first table to the end of the last.
size_t asset_rom_bytes(const struct asset *asset);
// The 16 KiB banks that it takes; 0 on the GBA.
unsigned asset_bank_count(const struct asset *asset);

#endif
