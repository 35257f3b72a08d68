// Taking an edit of some values into a library that stays as it is otherwise. The nodes and the row images are changed
// in place, and can be changed back.
#pragma once

#include "factory.h"

// A scalar, and the text that it does not have now: the new one before the exchange, and the old one after.
typedef struct revised_scalar {
    dio_node *node;
    dio_node other;
    bool is_used; // by an edit
} revised_scalar;

typedef struct revised_document {
    document *read;
    const dio_revision *other;
    dio_arena other_arena;
} revised_document;

// One component of one recipe, and likewise the value that it does not have now.
typedef struct revised_part {
    const factory *from;
    const recipe *made;
    const dio_component *component;
    void *other;
} revised_part;

typedef struct revision {
    library *library;
    DIO_ARRAY(revised_document) documents;
    DIO_ARRAY(revised_scalar) scalars;
    DIO_ARRAY(revised_part) parts; // those of one recipe are together
    dio_table scalars_by_node;     // -> an index
    dio_table parts_by_recipe;     // -> the index of its first
    uint32_t *parts_by_node;       // for the nodes of all factories: the index of the first, plus one
    bool has_texts, has_values;    // they have been exchanged
    dio_arena arena;
} revision;

// Each of these returns false if there is more to the edit than a revision can do. Faults are not for the user to see.

// revise_documents.c
// Reads the file again, and notes which of its scalars have changed.
bool compare_document(revision *work, document *read, dio_diagnostics *faults);
void exchange_texts(revision *work);

// revise_recipes.c
// Gives the new texts to the nodes, and the values that follow from them to the recipes.
bool revise_recipes(revision *work, dio_diagnostics *faults);
void validate_revised(const revision *work, dio_diagnostics *faults);
// Unless it is `kept`, puts everything back as it was.
void end_revision(revision *work, bool kept);
