/* The optional part of a game that has a voyage: a rule set for long runs, with a choice of ship
 * and level, and a catalogue of what can be met. Play opens more ships and levels. */
#pragma once

#include "games/game.h"

typedef enum {
    CATALOG_UPGRADES,
    CATALOG_ENEMIES,
    CATALOG_BOSSES,
    CATALOG_SECTORS,
    CATALOG_SHIPS,  /* an index is a Setup's `ship` */
    CATALOG_LEVELS, /* an index is a Setup's `difficulty` */
    CATALOG_SECTIONS,
} CatalogSection;

/* Each list ends with NULL. The names are those in files and in JSON. */
extern const char *const CATALOG_SECTION_NAMES[CATALOG_SECTIONS + 1];
extern const char *const CATALOG_SECTION_TITLES[CATALOG_SECTIONS + 1];

enum { CATALOG_MAX_ITEMS = 64, CATALOG_MAX_FACTS = 5 };

typedef enum {
    FACT_TEXT,
    FACT_NUMBER,
    FACT_NAMES,  /* the names of other items, separated by commas */
    FACT_REPEAT, /* a text that `about` has already said, so only JSON has it */
} FactKind;

typedef struct {
    const char *name; /* one word */
    FactKind kind;
    char text[SCENE_TEXT_SIZE];
} CatalogFact;

typedef struct {
    char name[SCHEMA_TEXT_SIZE]; /* empty beyond the section's last item */
    const char *about;
    const char *family; /* may be NULL */
    Role role;          /* its colour */
    /* For a ship or a level that is locked at first: what opens it, as an instruction. */
    char feat[SCENE_TEXT_SIZE];
    CatalogFact facts[CATALOG_MAX_FACTS];
    int fact_count;
} CatalogItem;

/* A bit for each item of each section. To find a ship or a level is to open it. */
typedef struct {
    uint64_t bits[CATALOG_SECTIONS];
} Finds;

struct GameVoyage {
    int rule_set;
    const char *title;
    const char *about;
    const char *const *help; /* in the place of the game's; {action} stands for that action's key */
    /* Indexed like the controls' actions: each `about` or `hint` that is not NULL replaces the
     * action's own. */
    const Action *words;
    /* `index` may be one beyond the section's last item, but no more. */
    CatalogItem (*item)(CatalogSection section, int index);
    /* Returns false if the state has other rules. Otherwise it fills in the setup's rule set, seed,
     * ship, difficulty and day, as they were when the voyage began. */
    bool (*recall)(const void *state, Setup *setup);
    /* Returns what the seat has found in this voyage, or has before it now. */
    Finds (*finds)(const void *state, int seat);
    /* Turns the first state of a voyage into a picture of the item, in the middle of the arena.
     * Returns the factor by which to enlarge it, or 0 if the item has no picture. */
    double (*pose)(void *state, CatalogSection section, int index);
};

int catalog_count(const GameVoyage *voyage, CatalogSection section);

static inline bool voyage_is_chosen(const Game *game, int rule_set)
{
    return game->voyage && game->voyage->rule_set == rule_set;
}

bool voyage_is_played(const Game *game, const void *state);

/* Returns the rule set that menus offer first: the voyage, if the game has one. */
int voyage_or_default_rules(const Game *game);

/* Returns the voyage that is the same for everybody on a date, given as YYYYMMDD. Its seed is the
 * date, its level is the first, and the ships take turns. */
Setup voyage_of_day(const Game *game, int day);

/* Writes the name of the board of a day's voyages, or of all other voyages if `day` is 0. */
void voyage_name_board(const Game *game, int day, char out[SCHEMA_TEXT_SIZE]);
