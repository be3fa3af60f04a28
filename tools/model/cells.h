// Hidden-line tables: for each cell of eye directions, the drawing that is least wrong over it.
#ifndef MODEL_CELLS_H
#define MODEL_CELLS_H

#include "model/survey.h"

// A lattice survey, with the lines whose guards pass as a row of masks for each eye.
struct evidence {
    const struct survey *survey;
    const double *lengths;
    uint32_t steps;
    uint32_t *passing;
    uint32_t *passing_behind; // From the opposite side. A line that passes both is a silhouette.
    uint32_t *may_pass;       // In that direction, from much nearer or further.
};

struct evidence gather_evidence(const struct survey *lattice, uint32_t steps, const wb_model *model,
                                const double *lengths, unsigned threads, struct arena *arena);

// `across` divides the lattice's steps. A span is stored only if it puts right more than
// `span_price` of length, on average over its cell. Changes the cell tables and their `info`.
void fit_cells(wb_model *model, wb_model_info *info, const struct evidence *evidence,
               uint32_t across, double span_price, unsigned threads, struct arena *arena);

// cell_bytes() without the spans, whose number is not known beforehand.
size_t least_cell_bytes(const wb_model *model, uint32_t across);

#endif
