// Loading a .bin, whole or damaged on purpose.
#ifndef SUPPORT_ASSETS_H
#define SUPPORT_ASSETS_H

#include "asset/asset.h"

// Fails the test unless the file is sound.
struct asset read_asset(const char *path);
// Loads a copy with one byte replaced and the checksum put right, so that only the validator can
// refuse it. The copy is the job's, and of the exact size, so that a sanitizer sees its end.
bool load_changed(struct asset *asset, struct bytes sound, size_t place, uint8_t byte,
                  struct job *job);

#endif
