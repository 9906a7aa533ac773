/* Loads an arena, a level or a mission: a built-in one by its name or number, or else a file. */
#pragma once

#include "games/game.h"

typedef struct {
    Buffer text;
    Source file;
    const Source *source; /* the map's text, for a Setup; NULL for the game's default */
} MapFile;

/* `name` may be NULL, and must outlive the map. Close the map even if this fails. */
bool map_file_open(MapFile *map, const GameMaps *maps, const char *name, Warnings *warnings,
                   Error *error);
void map_file_close(MapFile *map);
