// Greedy simplification of a sketch: always the move that loses least for each line that it saves.
#ifndef MESH_SIMPLIFY_COLLAPSE_H
#define MESH_SIMPLIFY_COLLAPSE_H

#include "mesh/ranking.h"
#include "mesh/simplify/sketch.h"

struct candidate {
    uint32_t ends[2]; // Of an edge, or the same vertex twice for the part that it belongs to.
    uint32_t priced_at;
    struct move move;
    double cost, lines_saved;
    bool guessed; // The cost comes from only some of the pictures.
};

// `struct collapser collapser = {.sketch = &sketch};`
struct collapser {
    struct sketch *sketch;
    // With more elements than this, a merge is tried in its likeliest place only.
    uint32_t careful_below;
    LIST(struct candidate) candidates;
    struct ranking queue;
    double excess;     // A move gets no credit for saving more lines than this.
    double going_rate; // The cost of the candidate last taken from the queue.
    uint32_t moves_made;
    uint32_t *changed_at;   // For each vertex.
    uint32_t requeue_below; // A count of elements.
};

// Makes moves until most of the excess lines are gone. False when not one could be made.
bool collapse_lines(struct collapser *collapser, double excess);

#endif
