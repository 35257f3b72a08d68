// Materials are made in layers: a file's or the plain one, then the part's, then the entity's changes. Each borrows the
// text of the values that it was made from.
#pragma once

#include "declared.h"

#include <diorama/models.h>

// Files give colours as a screen shows them, and light is added up in linear ones.
dio_color linear_model_color(dio_color color);
dio_material plain_material(void);
void apply_written_material(dio_material *material, const written_material *written);
void apply_material_change(dio_material *material, const material_change *change);
// Gives it its id, once no more layers are to come.
void identify_material(dio_material *material);
