/* The files of data/ that are compiled into the program: arenas, levels and the like. */
#pragma once

#include "text/reader.h"

typedef struct {
    const char *folder;
    Source source; /* named as `entry` in data/embed.py says */
} Asset;

/* All the assets, ending with {0}. data/embed.py generates this table. */
extern const Asset ASSETS[];

/* Returns the folder's file at `index`, in the order of the file names, or NULL past the last. */
const Source *assets_at(const char *folder, int index);

int assets_count(const char *folder);

/* Returns the index of the named file in the folder, or -1. */
int assets_find(const char *folder, const char *name);
