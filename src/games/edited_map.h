/* A map while it is being edited. Only its text is stored: a change rewrites only the values on the
 * lines that it concerns, so comments, spelling and order stay as somebody typed them. All else
 * here is worked out from the text after each change. */
#pragma once

#include "games/game.h"

enum { EDITED_MAP_MAX_THINGS = 320, NO_THING = -1 };

/* Where a thing is. A thing that is a point has both ends there. */
typedef struct {
    Vec ends[2];
} MapPlace;

typedef struct {
    const MapPart *part;
    int index; /* among the things of its part, from 0 */
    int line;  /* its line in the text, from 1; 0 if it is where the format puts it by default */
    bool is_stroke;
    MapPlace place;
} MapThing;

typedef struct {
    const GameMaps *maps;
    Buffer text;           /* every line of it reads */
    Buffer committed;      /* the text before the change that is under way */
    Buffer undone, redone; /* lists of the texts that undo and redo lead to, the next one last */
    Buffer attempt;        /* a solution's lines, which are shown in place of the stored ones */
    bool par_chosen;       /* the maker has adjusted par since the map was opened */

    void *data; /* the struct that the format's schema describes */
    MapThing things[EDITED_MAP_MAX_THINGS];
    int thing_count;
    Warnings problems; /* without a name or a line in their texts */
    int solved_in;     /* the score of the stored solution; 0 if there is none that works */
    Ghost path;        /* the way that the attempt goes, or else the stored solution */
} EditedMap;

/* An empty source gives a blank map. Close the map even if this fails. */
bool edited_map_open(EditedMap *map, const GameMaps *maps, Source source, Error *error);
void edited_map_close(EditedMap *map);

/* Returns the map's text as a source whose messages name no place. */
Source edited_map_source(const EditedMap *map);

/* Returns the point as the text would hold it. */
Vec edited_map_round(Vec point);

/* Any number of the changes below make one step of undo, which this ends. Returns whether the text
 * has changed. */
bool edited_map_commit(EditedMap *map);

/* Takes back the changes since the last commit. */
void edited_map_cancel(EditedMap *map);

/* Each returns false if there is no such step. */
bool edited_map_undo(EditedMap *map);
bool edited_map_redo(EditedMap *map);

/* Takes another text in place of the present one, unless it does not read. */
bool edited_map_replace(EditedMap *map, Source source, Error *error);

/* Adds a thing, and returns its index in `things`, or NO_THING if the format allows no more. A part
 * of which there is always exactly one is moved instead. */
int edited_map_add(EditedMap *map, const MapPart *part, MapPlace place);

/* Moves a thing, as near to the place as the format allows. */
void edited_map_move(EditedMap *map, int thing, MapPlace place);

/* Whether a map has exactly one thing of that part, which cannot be removed. */
bool edited_map_is_single(const EditedMap *map, const MapPart *part);
void edited_map_remove(EditedMap *map, int thing);

/* Returns another thing of the same part in the same place, or NO_THING. */
int edited_map_find_twin(const EditedMap *map, int thing);

/* Raises or lowers a setting by that many of its steps. */
void edited_map_adjust(EditedMap *map, const MapSetting *setting, int steps);
void edited_map_format_setting(const EditedMap *map, const MapSetting *setting,
                               char out[SCENE_WORD_SIZE]);

/* Has `path` follow these lines of a solution, which change nothing in the text. */
void edited_map_show_attempt(EditedMap *map, const char *lines);

/* Stores the attempt as the solution, if it finishes the map with a better score than the stored
 * one. With `sets_par`, that score becomes par. So does any score that beats a par which the maker
 * has not chosen, and any score at all if the stored solution misses par. Returns the attempt's
 * score, or 0 if it does not finish. */
int edited_map_keep_attempt(EditedMap *map, bool sets_par);
