// The last touches to a sketch that has few enough lines.
#ifndef MESH_SIMPLIFY_POLISH_H
#define MESH_SIMPLIFY_POLISH_H

#include "mesh/simplify/sketch.h"

// Nudges vertices wherever that looks better and costs no line.
void polish_sketch(struct sketch *sketch, unsigned rounds);

#endif
