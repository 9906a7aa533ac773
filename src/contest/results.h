/* A tournament's results file holds its terms, and then its games as they finished. When the pilots
 * change, their list comes again. A program keeps its number for as long as the file lives, so its
 * games are found whoever else comes or goes.
 *
 * No stored game is ever rewritten, so a kill can leave nothing worse than an incomplete end. */
#pragma once

#include "contest/entrant.h"
#include "contest/match.h"
#include "contest/tournament.h"

/* Text of RESULTS_TEXT_SIZE bytes fits on a line even if every byte is escaped. */
enum { RESULTS_FORMAT_VERSION = 3, RESULTS_TEXT_SIZE = 1200 };

/* A pilot as a results file lists it. */
typedef struct {
    int number;                  /* from 1 */
    uint64_t fingerprint;        /* 0 if it is not known, as in version 1 */
    char name[SCHEMA_TEXT_SIZE]; /* empty if the pilot was given no name */
    char text[RESULTS_TEXT_SIZE];
} ListedPilot;

/* A game's rules are chosen by up to three options: --rules, --ship and --difficulty. */
enum { RULE_CHOICES = 3 };

/* The terms of a tournament are all the choices that decide its games and their number. */
typedef struct {
    Schedule schedule;
    int revision;                                 /* of the game's rules */
    char choices[RULE_CHOICES][SCHEMA_TEXT_SIZE]; /* each is empty if the game does not offer it */
    uint64_t arenas[CONTEST_MAX_ARENAS];          /* the match_arena_hash() of each */
    int arena_count;
    int timeout_ms, budget_ms;
    char test[SCHEMA_TEXT_SIZE]; /* the value of --sprt; empty for none */
    ListedPilot pilots[TOURNAMENT_MAX_PILOTS];
} Terms;

typedef struct {
    Pairing pairing;
    ContestResult result;           /* a file keeps only the members that the standings need */
    char replay[RESULTS_TEXT_SIZE]; /* the replay's path; empty for none */
    uint64_t replay_hash;           /* the results_hash_replay() of that file; 0 if not known */
    bool lacks_scores;              /* it was stored by version 1 or 2 */
    /* Tells it from other games, of this file or another, however its pilots are renamed. */
    uint64_t key;
} PlayedGame;

/* What a file has ever said of the pilot with one number. */
typedef struct {
    uint64_t fingerprint, text_hash, label_hash;
    int place; /* in the schedule that results_select() was given, or -1 */
} KnownPilot;

typedef struct {
    long index; /* in that schedule */
    ReaderPosition start;
} StoredGame;

/* A results file that is open for reading. Starts as {0}, which is a file with nothing in it. */
typedef struct {
    Terms terms; /* as they are at its end */
    int version;
    size_t version_offset; /* of the digit */
    size_t complete_bytes; /* the size of the file without an incomplete end */
    long games;
    uint64_t last_seed; /* the highest that a game has */
    /* Some games are from version 1, and on a fixed arena. They have no identity, so only
     * results_rough_identity() can tell which games repeat each other. */
    bool lacks_identities;
    KnownPilot *known; /* by number, less one */
    int known_count;
    StoredGame *selected; /* in the order of their indexes */
    long selected_count;
    Reader reader;
    ReaderPosition first_game;
} ResultsFile;

/* Reads and checks the whole file. The source's text must outlive `results`. Close it even if this
 * fails. */
bool results_open(ResultsFile *results, Source source, Error *error);
void results_close(ResultsFile *results);

/* Lists the pilots in the terms. One that the file knows keeps its number, even under a new name;
 * any other gets a new one. Version 1 has no fingerprints, so there a pilot is known by its text,
 * if its files are older than `written_at`. */
void results_list_pilots(const ResultsFile *results, double written_at, const Pilot *pilots,
                         const Entrants *entrants, Terms *terms);

/* Whether the file knows a pilot of this name, but as another program. */
bool results_pilot_has_changed(const ResultsFile *results, const ListedPilot *pilot);

/* Finds the stored games that belong to a schedule, whose `numbers` are those of this file. */
bool results_select(ResultsFile *results, const Schedule *schedule, Error *error);

/* Whether the selection has the game with that index in the schedule. */
bool results_has(const ResultsFile *results, long index);

/* Reads a selected game, by its place in `selected`. */
void results_read(ResultsFile *results, long place, PlayedGame *played);

/* Calls `visit` with the key of every game in the file, selected or not. */
void results_visit_keys(ResultsFile *results, void (*visit)(void *context, uint64_t key),
                        void *context);

/* Returns the key of a game that has just been played. */
uint64_t results_key(const Terms *terms, const PlayedGame *played);

uint64_t results_hash_replay(const Buffer *text);

/* Returns an identity made of only what version 1 stores. */
uint64_t results_rough_identity(const ContestResult *result);

/* Sets the game and its rules in the terms. */
void results_set_rules(Terms *terms, const Setup *setup);

/* Writes the lines that take a file from its terms to new ones: all of them, for an empty file. */
void results_write_terms(const ResultsFile *results, const Terms *terms, Buffer *out);
void results_write_game(const Terms *terms, const PlayedGame *played, Buffer *out);

/* Checks that games under the two sets of terms are played alike. The error names the difference.
 */
bool results_compare_rules(const Terms *ours, const Terms *theirs, Error *error);

/* Checks that they also have the same pilots and seats, and so can share a table. `numbers[i]`
 * gets the number in `theirs` of pilot i of `ours`. */
bool results_compare_pilots(const Terms *ours, const Terms *theirs,
                            int numbers[TOURNAMENT_MAX_PILOTS], Error *error);
