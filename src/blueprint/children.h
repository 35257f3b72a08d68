// What the files that read children share.
#pragma once

#include "resolver.h"

// A section of children as it is read.
typedef struct reading {
    resolver *work;
    draft *entity;
    const layer *from;
    group *within;
} reading;

// children.c
// Null if the name is not allowed. `named` says that it was written as the child's own, so that repeating one is
// suspect.
member *add_member(const reading *at, const char *name, dio_place place, bool named);
void add_own_keys(resolver *work, member *child, const layer *own);
group *add_group(const reading *at, const dio_node *key, const layer *own);

// templates.c
void read_template(const reading *at, const dio_node *key, const layer *own);
