/* The daily: one short run for each date, the same for everybody, with medals. Each day of the week
 * has its own kind of run. A date is the number YYYYMMDD, which is also the run's seed. */
#pragma once

#include "games/mission.h"

typedef enum { MEDAL_NONE, MEDAL_BRONZE, MEDAL_SILVER, MEDAL_GOLD, MEDAL_ACE, MEDAL_COUNT } Medal;

extern const char *const MEDAL_NAMES[MEDAL_COUNT + 1];

/* Returns the word that goes before "medal", as in "gold medal" and "no medal". */
static inline const char *daily_medal_word(Medal medal)
{
    return medal == MEDAL_NONE ? "no" : MEDAL_NAMES[medal];
}

/* The kinds in the order of the week, from Tuesday. Nine fuel is first because a file that names no
 * kind means that one. */
typedef enum {
    DAILY_NINE_FUEL,
    DAILY_GOLF,
    DAILY_HAIRPINS,
    DAILY_DEMOLITION,
    DAILY_ROUND_UP,
    DAILY_SHOWDOWN,
    DAILY_ROCKFALL,
    DAILY_KIND_COUNT,
} DailyKind;

/* A run's score is its ticks or, if its kind has a `unit`, the throws or shots that it has spent.
 * Lower is better. */
typedef struct {
    const char *name; /* in files and JSON */
    const char *title;
    const char *about; /* one line, for the menu */
    const char *brief;
    const char *checkpoint; /* what each split is taken at, such as "gate" */
    const char *unit;       /* such as "throw"; NULL if time is what counts */
    const char *game;
    int revision; /* of the game's rules */
    int seat_count;
    const char *opponent;     /* a built-in pilot, who flies with the guard */
    const char *goal, *limit; /* as in a mission's file; the limit may be NULL */
    const char *loss;         /* why a run is lost, where the game's own result would not say */
    /* A map is laid out again unless the planner's score lies between these. */
    int least_planned, most_planned;
    int medal_percent[MEDAL_COUNT]; /* of the planner's score */
    bool unguarded;
} DailyRules;

/* Indexed by DailyKind, and ends with {0}. */
extern const DailyRules DAILY_RULES[DAILY_KIND_COUNT + 1];

/* Names one run. A date may have two: an earlier release goes on giving nine fuel every day. */
typedef struct {
    int date;
    DailyKind kind;
} DailyId;

typedef struct {
    DailyId id;
    const DailyRules *rules;
    Mission mission;
    Buffer map;
    int medal_scores[MEDAL_COUNT]; /* the highest score that earns each medal */
    Ghost planned;                 /* the planner's run */
} Daily;

/* Returns the daily of that date. */
DailyId daily_on(int date);

const Game *daily_game(DailyKind kind);

/* The name of a run's ghost and of its board is the date and the kind, as in "2027-01-06-golf", or
 * the date alone for nine fuel. */
void daily_name(DailyId id, char out[SCHEMA_TEXT_SIZE]);

/* Reads the name with which the text begins. Returns false if there is none. */
bool daily_parse_name(const char *text, DailyId *id);

/* Formats a run's title, such as "2027-01-06 Golf". */
void daily_title(DailyId id, char out[SCHEMA_TEXT_SIZE]);

/* Makes only the mission, which is quicker than daily_make(). It points into `map`. */
bool daily_mission(Mission *mission, Buffer *map, DailyId id, Error *error);

/* Makes the mission, and plans the run that sets the medals. Returns NULL on failure. Free the
 * result with daily_free(). */
Daily *daily_make(DailyId id, Error *error);
void daily_free(Daily *daily);

/* Returns the throws or shots that the run in this state has spent; 0 if time is what counts. */
int daily_spent(DailyKind kind, const void *state);

int daily_score(DailyKind kind, int ticks, int spent);

/* Returns what a score counts: "second", "throw" or "shot". */
const char *daily_unit(DailyKind kind);

/* Formats a score, or the gap between two, such as "28.17 s" or "5 throws". */
void daily_format_score(DailyKind kind, int score, char out[SCENE_WORD_SIZE]);

Medal daily_medal(const Daily *daily, int score);

/* Returns the factor by which a medal's ghost is slower than the planned run, or spends more. */
double daily_slowness(const Daily *daily, Medal medal);

/* Adds the tick that has led to this state to a run's ghost. */
void daily_track(DailyKind kind, const void *state, Ghost *ghost);

/* Returns the score of a run so far. */
int daily_ghost_score(DailyKind kind, const Ghost *ghost);

/* Returns the score that a run had at one of its splits, counted from 0. */
int daily_split_score(DailyKind kind, const Ghost *ghost, int split);

/* Adds whatever that kind of daily shows besides its game. */
void daily_draw(DailyKind kind, const void *state, Scene *scene);

/* Returns where a ghost shows beside a run that has come to `state` after that many ticks. */
Vec daily_ghost_position(DailyKind kind, const Ghost *ghost, double slowness, const void *state,
                         int ticks);
