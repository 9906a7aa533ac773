/* The options, declared once: the table drives getopt_long, the checks and --help. */
#pragma once

#include "text/error.h"

#include <stdint.h>

typedef enum {
    OPTION_RED,
    OPTION_BLUE,
    OPTION_SEED,
    OPTION_ARENA,
    OPTION_ROUNDS,
    OPTION_FIRST_TO,
    OPTION_GUARD,
    OPTION_RULES,
    OPTION_PLAYERS,
    OPTION_DEMO,
    OPTION_LEVEL,
    OPTION_DATE,
    OPTION_RECORD,
    OPTION_FROM,
    OPTION_NAME,
    OPTION_WATCH,
    OPTION_GUESTS,
    OPTION_CHECK,
    OPTION_GAMES,
    OPTION_JOBS,
    OPTION_JSON,
    OPTION_TIMEOUT,
    OPTION_BUDGET,
    OPTION_ROSTER,
    OPTION_GAUNTLET,
    OPTION_SPRT,
    OPTION_RESULTS,
    OPTION_RECORD_DIR,
    OPTION_LOG_DIR,
    OPTION_LOOK,
    OPTION_COLORS,
    OPTION_THEME,
    OPTION_RATE,
    OPTION_ASCII,
    OPTION_NO_COLOR,
    OPTION_FPS,
    OPTION_NO_MOUSE,
    OPTION_LEGACY_KEYS,
    OPTION_CONFIG,
    OPTION_KIOSK,
    OPTION_IDLE,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

/* A set of options. */
typedef uint64_t OptionSet;
_Static_assert(OPTION_COUNT <= 64, "a set has a bit for each");
#define WITH(option) (UINT64_C(1) << OPTION_##option)

typedef enum { VALUE_NONE, VALUE_TEXT, VALUE_NUMBER, VALUE_SWITCH } ValueKind;

typedef struct {
    const char *name;
    ValueKind kind;
    const char *value; /* its name in the help */
    const char *about;
    uint64_t low, high;
} Option;

extern const Option OPTIONS[OPTION_COUNT];

typedef struct {
    const char *program;            /* as it was run */
    const char *command;            /* its name; empty for the menu */
    const char *text[OPTION_COUNT]; /* NULL if not given */
    uint64_t number[OPTION_COUNT];  /* for a switch, 0 is off and 1 is on */
    char *const *words;             /* what is not an option */
    int word_count;
    const char *unknown; /* the first option that is not one of ours, or NULL */
} Arguments;

/* May reorder argv. */
bool options_parse(Arguments *arguments, int argc, char **argv, Error *error);

/* Fails for an unknown option, and suggests one: of the set that is `likely`, if any is near. */
bool options_refuse(const char *word, OptionSet likely, Error *error);

/* The number given, or `otherwise`. Not for the seed, which may be too large for an int. */
int options_int(const Arguments *arguments, OptionId option, int otherwise);

/* The seed given, or a new one. */
uint64_t options_seed(const Arguments *arguments);
