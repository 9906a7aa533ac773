/* Gets pilots ready to play: takes each one's fingerprint and, for a folder, packs its files, works
 * out how to start them, confines them, and compiles them. */
#pragma once

#include "contest/entrant_folder.h"
#include "contest/fingerprint.h"
#include "play/program_pilot.h"

typedef struct {
    PreparedProgram program;
    Fingerprint fingerprint;
    Archive files;
    Recipe recipe;
    Child compiler; /* runs only within entrants_open() */
} Entrant;

typedef struct {
    bool trust; /* folders are copied, but not confined */
    /* For `check`: a language that this machine lacks is listed as that entrant's fault, so that
     * the others are still tried. */
    bool checking;
    const char *const *allowed; /* more folders that confined entrants may read; ends with NULL */
    /* What they may not read, besides each other. Any may be NULL. */
    const char *hidden[4];       /* the run's inputs and outputs */
    const char *seed_holders[4]; /* other files and folders that would give a seed away */
    const Game *game;
} EntrantOptions;

/* Starts as {0}, and must not be moved. */
typedef struct {
    Entrant *items; /* one for each pilot */
    int count;
    int folders; /* how many of them are folders */
    bool confined;
    Confinement confinement;
} Entrants;

/* Prepares the pilots, which then point into `entrants`. A folder that cannot run is no failure,
 * but forfeits its games, with the reason. Close the entrants even if this fails. */
bool entrants_open(Entrants *entrants, Pilot *pilots, int count, EntrantOptions options,
                   Error *error);
void entrants_close(Entrants *entrants);

/* Writes lines that say what the folders may do, or nothing if there are none. */
void entrants_describe(const Entrants *entrants, Buffer *out);
