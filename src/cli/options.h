/* The options, declared once. The table drives getopt_long, the checks of values, --help and
 * completion. */
#pragma once

#include "text/error.h"

#include <stdint.h>

typedef enum {
    OPTION_RED,
    OPTION_BLUE,
    OPTION_PILOT,
    OPTION_SEED,
    OPTION_ARENA,
    OPTION_ROUNDS,
    OPTION_FIRST_TO,
    OPTION_GUARD,
    OPTION_RULES,
    OPTION_SHIP,
    OPTION_DIFFICULTY,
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
    OPTION_EXPORT,
    OPTION_START,
    OPTION_END,
    OPTION_SIZE,
    OPTION_BEAT,
    OPTION_PRINT,
    OPTION_GAME,
    OPTION_LANGUAGE,
    OPTION_GAMES,
    OPTION_JOBS,
    OPTION_JSON,
    OPTION_CSV,
    OPTION_REPORT,
    OPTION_TIMEOUT,
    OPTION_BUDGET,
    OPTION_ROSTER,
    OPTION_ENTRANTS,
    OPTION_TRUST,
    OPTION_ALLOW,
    OPTION_GAUNTLET,
    OPTION_SPRT,
    OPTION_RESULTS,
    OPTION_RECORD_DIR,
    OPTION_LOG_DIR,
    OPTION_LOOK,
    OPTION_COLORS,
    OPTION_THEME,
    OPTION_RATE,
    OPTION_PREDICT,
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

/* A set of options, with the bit 1 << id for each. */
typedef uint64_t OptionSet;
_Static_assert(OPTION_COUNT <= 64, "a set has a bit for each");
#define WITH(option) (UINT64_C(1) << OPTION_##option)

typedef enum { VALUE_NONE, VALUE_TEXT, VALUE_NUMBER, VALUE_SWITCH } ValueKind;

typedef struct {
    const char *name;
    ValueKind kind;
    const char *value; /* the value's placeholder in the help, which also decides its completions */
    const char *about;
    uint64_t min, max;
} Option;

extern const Option OPTIONS[OPTION_COUNT];

enum { OPTION_MAX_REPEATS = 64 };

typedef struct {
    const char *program; /* argv[0] */
    const char *command; /* the command's name; empty for the menu */
    /* Each option's value; empty if it takes none, NULL if it was not given. That of --seed is
     * blanked out, so read its number. */
    const char *text[OPTION_COUNT];
    uint64_t number[OPTION_COUNT]; /* each value as a number; for a switch, 0 is off and 1 is on */
    /* Every value of the options that can be given again. Each list ends with NULL. */
    const char *arenas[OPTION_MAX_REPEATS + 1], *allowed[OPTION_MAX_REPEATS + 1];
    const char *pilots[OPTION_MAX_REPEATS + 1];
    char *const *words; /* the arguments that are not options */
    int word_count;
    const char *unknown; /* the first unknown option, or NULL */
} Arguments;

/* The places of the `arcade` command's operands in `Arguments.words`. */
enum {
    ARCADE_WORD_FOLDER,
    ARCADE_WORD_ACTION,
    ARCADE_WORD_FIRST_OPERAND,
    ARCADE_WORD_SECOND_OPERAND
};

/* Moves the operands to the front of argv, where `arguments->words` points. */
bool options_parse(Arguments *arguments, int argc, char **argv, Error *error);

/* Sets the error for an unknown option, and returns false. The error suggests a similar option,
 * from the set `likely` if it has one. */
bool options_refuse(const char *word, OptionSet likely, Error *error);

/* Returns the option's number, or `otherwise` if it was not given. A seed may not fit an int:
 * use options_seed(). */
int options_int(const Arguments *arguments, OptionId option, int otherwise);

/* Returns the value of --seed, or a random seed if it was not given. */
uint64_t options_seed(const Arguments *arguments);

/* Whether the program serves a stranger: under --kiosk, or as an arcade. */
bool options_confined(const Arguments *arguments);
