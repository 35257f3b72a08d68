// Materials are made in layers: a file's or the plain one, then the part's, then the entity's changes. Each borrows the
// text of the values that it was made from.
#pragma once

#include "../colors/linear.h"
#include "declared.h"

#include <diorama/models.h>

dio_material plain_material(void);
void apply_written_material(dio_material *material, const written_material *written);
void apply_material_change(dio_material *material, const material_change *change);
// Gives it its id, once no more layers are to come.
void identify_material(dio_material *material);
