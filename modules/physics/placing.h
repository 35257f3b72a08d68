// Putting bodies in their places, and finding them there.
#pragma once

#include "physics.h"

void open_tree(physics *self, bool deep);
void close_tree(physics *self, bool deep);
// Puts the body where its entity is, or takes it out of play and returns why.
const char *enter_body(physics *self, body *of, affine placement);
void withdraw_body(physics *self, body *of);
void move_body(physics *self, body *of, affine motion);
// Has find_pieces find the body anywhere along this travel too.
void file_travel(physics *self, body *of, vec travel);
// Fills `nearby` with at least the pieces in the bounds, in an order that is always the same.
void find_pieces(physics *self, bool deep, extent bounds);
// The same for those in 2D and in 3D. Either bounds may be null, and so may `line`: two points that they lie between.
void find_all_pieces(physics *self, const extent *const bounds[2], const vec *line);
