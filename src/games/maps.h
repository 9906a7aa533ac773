/* The optional part of a game that is played on maps: arenas or levels, each a text file. */
#pragma once

#include "games/ghost.h"
#include "games/scene.h"
#include "games/seats.h"
#include "text/schema.h"

/* For maps that can hold a solution, which is the maker's proof that par can be made. */
typedef struct {
    const char *keyword; /* begins each line of a solution */
    /* Plays the map's solution, and returns its score. Returns 0, and says why, if the map does not
     * read, has no solution, or is not finished by it. Unless `path` is NULL, it is given the way
     * that the solution goes. */
    int (*play)(Source map, Ghost *path, Error *error);
    /* Appends the line that the command stands for, if it stands for one. `state` is the state
     * before the command's step. A restart empties the lines. Returns false if no solution can hold
     * what the command does. */
    bool (*note)(const void *state, Command command, Buffer *lines);

    /* The solver. A search is a struct of this size, which starts zeroed and owns nothing. */
    size_t search_size;
    /* Looks for a score below `to_beat`, or for any score if that is 0. */
    bool (*search_begin)(void *search, Source map, int to_beat, Error *error);
    /* Does a millisecond or so of work, and returns the share of the search that is done. At 1 the
     * search is over, and has appended the lines of its solution if it has found one. */
    double (*search_step)(void *search, Buffer *lines);
} MapSolutions;

/* A kind of thing that the editor places. Its line holds a point, or the two ends of a stroke. */
typedef struct {
    const char *keyword;
    const char *icon; /* one column that looks like the thing */
    const char *about;
    Shape shape; /* how it is drawn, apart from its place */
} MapPart;

/* A value that the editor raises and lowers. */
typedef struct {
    const char *keyword;
    int field;   /* the value's place on that line, from 0 */
    double step; /* 1 for a choice */
    const char *label;
    const char *about;
} MapSetting;

/* What the editor needs to know of a kind of map. */
typedef struct {
    int version; /* the newest version of the file's format */
    const SchemaLine *schema;
    size_t size;                  /* of the struct that the schema describes */
    void (*defaults)(void *data); /* fills in that struct as an empty file would */
    const MapPart *parts;         /* at most nine, one for each digit; ends with {0} */
    const MapSetting *settings;   /* ends with {0} */
    Role frame;
} MapEditing;

typedef struct {
    const char *kind;         /* "arena" or "level" */
    const char *folder;       /* the folder in data/ that holds the built-in maps */
    const char *default_name; /* the name for playing with no map, as when Setup.map is NULL */
    /* Optional: writes the map that a seed gives, as a file. */
    void (*generate)(uint64_t seed, Buffer *out);
    /* Optional: warns of everything that keeps a map from starting or makes it play badly. It is
     * silent if a line of the map does not read. */
    void (*review)(Source map, Warnings *warnings);
    /* Optional: returns a map's par, or 0 if the map does not read. Scores on a built-in map with a
     * par go to a board of the map's name. */
    int (*par)(Source map);
    const MapSolutions *solutions; /* optional */
    const MapEditing *editing;     /* optional */
} GameMaps;
