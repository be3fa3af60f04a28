// Facets: the flat patches of one colour whose borders are a model's lines. While a shape is being
// made, its mesh has no paint and one material for each facet, so a face's material names its
// facet through every change. `arena` is the one that the mesh lives in.
#ifndef MODEL_FACETS_H
#define MODEL_FACETS_H

#include "mesh/edges.h"
#include "model/shape.h"

#define LONGEST_ROUNDING 0.8661 // Half the diagonal of a unit cube.

// Quickly refuses a huge source, as read, that is unlikely to fit a model unsimplified.
bool check_source_limit(const struct mesh *mesh, bool keep_edges, struct job *job);
// How far from a plane or a line a point may be and still count as on it.
double flatness_tolerance(const struct mesh *mesh);
// With `keep_edges`, each face is a facet of its own.
void find_facets(struct mesh *mesh, double tolerance, bool keep_edges, struct arena *arena);
// Of facets with one colour and one border, however they are cut, the first stays.
void drop_repeated_facets(struct mesh *mesh);
// Sides that have a twin are inside a facet.
uint32_t *find_facet_twins(const struct edges *edges, const struct mesh *mesh, struct arena *arena);
bool edge_is_line(const struct edges *edges, uint32_t edge, const uint32_t *twins);
// Removes the vertices inside facets, and those in the middle of straight lines.
void dissolve_facets(struct mesh *mesh, double tolerance, struct arena *arena);
// Removes what touching blocks cover of each other. If true, facets must be found anew.
bool drop_inner_walls(struct mesh *mesh, double tolerance, struct arena *arena);
// Joins triangles of one facet into convex quads, folded no more than the cosine allows.
void pair_triangles(struct mesh *mesh, double least_cosine, struct arena *arena);
// Chooses the shape's origin and scale, and leaves the mesh as tris and quads in stored units.
void round_mesh(struct shape *shape, struct mesh *mesh, const struct shape_options *options,
                struct arena *arena);
// How many lines the mesh would have as a shape.
uint32_t count_stored_lines(const struct mesh *mesh, const struct shape_options *options);
// Fills in the tables of a shape from a rounded mesh.
void tabulate_shape(struct shape *shape, const struct mesh *mesh, struct arena *arena);

#endif
