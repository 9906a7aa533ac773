#include "games/daily.h"

#include "games/course.h"
#include "games/registry.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_VARIED_DATE = 20270103, /* every earlier daily is nine fuel */
    MEDAL_STEP_TICKS = 10,        /* medal times are rounded up to tenths of a second */
    MAX_PLANNED_TICKS = 6000,
    MAX_LAYOUTS = 100, /* most days need one, and few more than three */
    DATE_LENGTH = sizeof "YYYY-MM-DD" - 1,
};

const char *const MEDAL_NAMES[MEDAL_COUNT + 1] = {"none", "bronze", "silver", "gold", "ace"};

/* Nothing in a row may change but its words, or a date would have another run or other medals.
 *
 * The percentages are for bronze, silver, gold and ace. They differ because the planners are not
 * equally far ahead of a person: tests/bench/daily.c shows that a medal means the same every day.
 */
const DailyRules DAILY_RULES[DAILY_KIND_COUNT + 1] = {
    [DAILY_NINE_FUEL] = {"nine-fuel", "Nine fuel", "find the quickest way round nine fuel",
                         "Take every ◆ as fast as you can, in any order.", "fuel", .game = "duel",
                         .revision = 1, .seat_count = 1, .goal = "wins at least 1",
                         .most_planned = MAX_PLANNED_TICKS,
                         .medal_percent = {0, 250, 190, 150, 110}},
    [DAILY_GOLF] = {"golf", "Golf", "clear a Bounce course in the fewest throws",
                    "Take every ◆ in the fewest throws; a mine costs one. Take your time.", "fuel",
                    "throw", .game = "bounce", .revision = 2, .seat_count = 1,
                    .goal = "fuel-left none", .least_planned = 3, .most_planned = 3,
                    .medal_percent = {0, 670, 300, 240, 100}},
    [DAILY_HAIRPINS] =
        {"hairpins", "Hairpins", "race through eight gates with no guard",
         "Race through every gate ◆, in any order. You start at speed, and a wall or a mine ends "
         "the run.",
         "gate", .game = "duel", .revision = 1, .seat_count = 1, .unguarded = true,
         .goal = "wins at least 1", .most_planned = 3000, .medal_percent = {0, 230, 175, 140, 106}},
    [DAILY_DEMOLITION] = {"demolition", "Demolition", "time four blasts, for the fewest shots",
                          "Clear the rocks in the fewest shots. Hit a % when its ring holds most "
                          "stones: it blows them up a moment later.",
                          "rock", "shot", .game = "asteroids", .revision = 2, .seat_count = 1,
                          .goal = "rocks-left none", .limit = "ships-lost none",
                          .loss = "the ship is lost", .least_planned = 4, .most_planned = 4,
                          .medal_percent = {0, 500, 300, 225, 100}},
    [DAILY_ROUND_UP] = {"round-up", "Round-up", "boost from fuel to ball, for five catches",
                        "Catch five balls, fast. Take ◆ until your digit is higher than theirs. A "
                        "catch empties you, and then {boost} boosts for free.",
                        "catch", .game = "melee", .revision = 1, .seat_count = 5,
                        .opponent = "pilot", .goal = "catches at least 5",
                        .loss = "the three minutes are up", .most_planned = 3000,
                        .medal_percent = {0, 230, 175, 140, 103}},
    [DAILY_SHOWDOWN] = {"showdown", "Showdown", "beat classic to five fuel, and catch it",
                        "Take more ◆ than ○, then catch it: fast, and within a minute. While it "
                        "has more, it can catch you.",
                        "fuel", .game = "duel", .revision = 1, .seat_count = 2,
                        .opponent = "classic", .goal = "wins at least 1", .least_planned = 1100,
                        .most_planned = 1550, .medal_percent = {0, 310, 225, 180, 100}},
    [DAILY_ROCKFALL] =
        {"rockfall", "Rockfall", "shoot a field of rocks against the clock",
         "Shoot every rock as fast as you can, with three ships. Fire when the sight + shows.",
         "rock", .game = "asteroids", .revision = 2, .seat_count = 1, .goal = "rocks-left none",
         .limit = "misses at most 20", .loss = "all three ships are lost", .most_planned = 3000,
         .medal_percent = {0, 340, 215, 165, 110}},
};

/* Returns 0 for a Tuesday, and so on, by Zeller's congruence. */
static int days_since_tuesday(int date)
{
    const bool early = date / 100 % 100 < 3; /* January and February end the year before */
    const int year = date / 10000 - early;
    const int month = date / 100 % 100 + 12 * early;
    return (date % 100 + 13 * (month + 1) / 5 + year + year / 4 - year / 100 + year / 400 + 4) % 7;
}

DailyId daily_on(int date)
{
    return (DailyId){date, date < FIRST_VARIED_DATE ? DAILY_NINE_FUEL
                                                    : (DailyKind)days_since_tuesday(date)};
}

static void format_date(int date, char out[SCHEMA_TEXT_SIZE])
{
    utf8_format(out, SCHEMA_TEXT_SIZE, "%04d-%02d-%02d", date / 10000, date / 100 % 100,
                date % 100);
}

void daily_name(DailyId id, char out[SCHEMA_TEXT_SIZE])
{
    format_date(id.date, out);
    if (id.kind != DAILY_NINE_FUEL)
        utf8_append(out, SCHEMA_TEXT_SIZE, "-%s", DAILY_RULES[id.kind].name);
}

bool daily_parse_name(const char *text, DailyId *id)
{
    int date = 0;
    for (int i = 0; i < DATE_LENGTH && text[i]; i++)
        if (text[i] >= '0' && text[i] <= '9' && i != 4 && i != 7)
            date = 10 * date + text[i] - '0';
    /* The other kind's name begins with nine fuel's, and so is tried first. */
    const DailyId candidates[] = {daily_on(date), {date, DAILY_NINE_FUEL}};
    for (int i = 0; i < COUNT_OF(candidates); i++) {
        char name[SCHEMA_TEXT_SIZE];
        daily_name(candidates[i], name);
        if (strncmp(text, name, strlen(name)) == 0) {
            *id = candidates[i];
            return true;
        }
    }
    return false;
}

void daily_title(DailyId id, char out[SCHEMA_TEXT_SIZE])
{
    format_date(id.date, out);
    utf8_append(out, SCHEMA_TEXT_SIZE, " %s", DAILY_RULES[id.kind].title);
}

/* Scores and ghosts. */

const Game *daily_game(DailyKind kind)
{
    return registry_find(DAILY_RULES[kind].game);
}

int daily_spent(DailyKind kind, const void *state)
{
    return DAILY_RULES[kind].unit ? daily_game(kind)->time_trial->spent(state) : 0;
}

int daily_score(DailyKind kind, int ticks, int spent)
{
    return DAILY_RULES[kind].unit ? spent : ticks;
}

const char *daily_unit(DailyKind kind)
{
    return DAILY_RULES[kind].unit ? DAILY_RULES[kind].unit : "second";
}

void daily_format_score(DailyKind kind, int score, char out[SCENE_WORD_SIZE])
{
    if (DAILY_RULES[kind].unit)
        utf8_format(out, SCENE_WORD_SIZE, "%d %s%s", score, DAILY_RULES[kind].unit, plural(score));
    else
        utf8_format(out, SCENE_WORD_SIZE, "%.2f s", score * TICK_SECONDS);
}

Medal daily_medal(const Daily *daily, int score)
{
    int medal = MEDAL_ACE;
    while (medal > MEDAL_NONE && score > daily->medal_scores[medal])
        medal--;
    return (Medal)medal;
}

double daily_slowness(const Daily *daily, Medal medal)
{
    return (double)daily->medal_scores[medal] / daily_ghost_score(daily->id.kind, &daily->planned);
}

void daily_track(DailyKind kind, const void *state, Ghost *ghost)
{
    const Game *game = daily_game(kind);
    const GameTimeTrial *trial = game->time_trial;
    ghost_track(ghost, trial->mark ? trial->mark(state) : game->position(state, 0),
                trial->checkpoints(state));
    ghost_spend(ghost, daily_spent(kind, state));
}

int daily_ghost_score(DailyKind kind, const Ghost *ghost)
{
    return daily_score(kind, ghost->ticks, ghost_spent_by(ghost, ghost->ticks));
}

int daily_split_score(DailyKind kind, const Ghost *ghost, int split)
{
    return daily_score(kind, ghost->splits[split], ghost_spent_by(ghost, ghost->splits[split]));
}

/* A ghost takes its turns together with the player's. A slower one lets some of those go by. */
static int tick_by_turns(const Ghost *ghost, double slowness, int turn, int turn_ticks)
{
    const int own_turn = (int)lround(turn / slowness);
    const int end = ghost_tick_of_spending(ghost, own_turn + 1) - 1;
    if (turn_ticks < 0 || own_turn == (int)lround((turn - 1) / slowness))
        return end;
    return int_min(ghost_tick_of_spending(ghost, own_turn) + turn_ticks, end);
}

Vec daily_ghost_position(DailyKind kind, const Ghost *ghost, double slowness, const void *state,
                         int ticks)
{
    const GameTimeTrial *trial = daily_game(kind)->time_trial;
    if (trial->turn_ticks)
        return ghost_position(
            ghost, tick_by_turns(ghost, slowness, trial->spent(state), trial->turn_ticks(state)));
    /* Where time does not count, a ghost that was late would only mislead. */
    return ghost_position(ghost, DAILY_RULES[kind].unit ? ticks : (int)lround(ticks / slowness));
}

/* Planning. */

/* What the flights of one course share. */
typedef struct {
    Daily *daily;
    const DailyCourse *course;
    Setup setup;
    void *start, *notes;  /* the first state, and the planner's memory as the layout left it */
    void *state, *memory; /* those of the present flight */
    char *pilot_memories; /* one for each seat */
    size_t pilot_size;
} Planning;

static const DailyCourse *course_of(DailyKind kind)
{
    const DailyCourse *course = daily_game(kind)->time_trial->courses;
    while (strcmp(course->name, DAILY_RULES[kind].name) != 0)
        course++;
    return course;
}

void daily_draw(DailyKind kind, const void *state, Scene *scene)
{
    if (course_of(kind)->draw)
        course_of(kind)->draw(state, scene);
}

static void play_tick(const Planning *planning, int style)
{
    const Setup *setup = &planning->setup;
    Command commands[MAX_SEATS] = {planning->course->fly(planning->memory, planning->state, style)};
    for (int seat = 0; seat < setup->seat_count; seat++) {
        if (seat > 0)
            commands[seat] = setup->pilots[seat].builtin->fly(
                planning->pilot_memories + (size_t)seat * planning->pilot_size, planning->state,
                seat);
        if (setup->pilots[seat].guarded && setup->game->guard)
            commands[seat] = setup->game->guard(planning->state, seat, commands[seat]);
    }
    setup->game->step(planning->state, commands, setup->revision);
}

/* Flies the course in one style, into an empty ghost. Returns whether the run meets the goal within
 * `longest` ticks. */
static bool fly(const Planning *planning, int style, int longest, Ghost *ghost)
{
    const Game *game = planning->setup.game;
    const Mission *mission = &planning->daily->mission;
    const PlayCounts counts = {0}; /* no daily's goal reads them */
    memcpy(planning->state, planning->start, game->state_size);
    memcpy(planning->memory, planning->notes, planning->course->memory_size);
    memset(planning->pilot_memories, 0, MAX_SEATS * planning->pilot_size);
    while (ghost->ticks < longest && !game->over(planning->state)) {
        play_tick(planning, style);
        daily_track(planning->daily->id.kind, planning->state, ghost);
        if (!goal_holds(&mission->limit, planning->state, &counts))
            return false;
        if (goal_holds(&mission->goals[0], planning->state, &counts))
            return true;
    }
    return false;
}

/* Flies every style, and keeps the quickest run. Returns whether the map is fit for a daily. */
static bool choose_run(const Planning *planning)
{
    Daily *daily = planning->daily;
    const DailyRules *rules = daily->rules;
    int longest = rules->unit ? MAX_PLANNED_TICKS : rules->most_planned;
    ghost_free(&daily->planned);
    for (int style = 0; style < planning->course->style_count; style++) {
        Ghost run = {0};
        if (fly(planning, style, longest, &run)) {
            ghost_free(&daily->planned);
            daily->planned = run;
            longest = run.ticks - 1;
        } else {
            ghost_free(&run);
        }
    }
    const int score = daily_ghost_score(daily->id.kind, &daily->planned);
    return daily->planned.ticks > 0 && score >= rules->least_planned &&
           score <= rules->most_planned;
}

/* Lays out maps until the planner has a run on one. */
static bool find_map(Planning *planning, Error *error)
{
    Daily *daily = planning->daily;
    Rng rng = {(uint64_t)daily->id.date};
    for (int layout = 0; layout < MAX_LAYOUTS; layout++) {
        if (planning->course->lay_out) {
            buffer_clear(&daily->map);
            memset(planning->notes, 0, planning->course->memory_size);
            planning->course->lay_out(&rng, &daily->map, planning->notes);
            daily->mission.map =
                (Source){daily->rules->name, buffer_text(&daily->map), daily->map.size};
        }
        planning->setup = mission_setup(&daily->mission, pilot_person(true, false));
        if (daily->map.failed)
            return error_system(error, "the daily");
        if (!planning->setup.game->start(planning->start, &planning->setup, error))
            return false;
        if (choose_run(planning))
            return true;
    }
    return error_set(error, "no map was found for the daily of %d", daily->id.date);
}

static bool plan(Daily *daily, Error *error)
{
    const Setup *setup = &daily->mission.setup;
    const DailyCourse *course = course_of(daily->id.kind);
    const size_t pilot_size = daily->rules->opponent ? setup->pilots[1].builtin->memory_size : 0;
    /* One byte more, because calloc() may answer a size of zero with NULL. */
    Planning planning = {daily,
                         course,
                         .start = calloc(1, setup->game->state_size),
                         .notes = calloc(1, course->memory_size + 1),
                         .state = calloc(1, setup->game->state_size),
                         .memory = calloc(1, course->memory_size + 1),
                         .pilot_memories = calloc(MAX_SEATS, pilot_size + 1),
                         .pilot_size = pilot_size};
    const bool planned = planning.start && planning.notes && planning.state && planning.memory &&
                                 planning.pilot_memories
                             ? find_map(&planning, error)
                             : error_system(error, "the daily");
    free(planning.start);
    free(planning.notes);
    free(planning.state);
    free(planning.memory);
    free(planning.pilot_memories);
    return planned;
}

/* Fills in all but the map and the planner's part. */
static bool describe(Daily *daily, DailyId id, Error *error)
{
    const DailyRules *rules = &DAILY_RULES[id.kind];
    const Game *game = daily_game(id.kind);
    Mission *mission = &daily->mission;
    *daily = (Daily){id, rules};
    mission->setup =
        (Setup){game, rules->revision, .seed = (uint64_t)id.date, .seat_count = rules->seat_count};
    for (int seat = 1; seat < rules->seat_count; seat++) {
        mission->setup.pilots[seat] = pilot_builtin(game_find_pilot(game, rules->opponent));
        mission->setup.pilots[seat].guarded = true;
    }
    mission->unguarded = rules->unguarded;
    mission->by_hand = game->controls->target_active != NULL; /* Bounce has no target key */
    utf8_format(mission->title, sizeof mission->title, "%s", rules->title);
    utf8_format(mission->brief, sizeof mission->brief, "%s", rules->brief);
    utf8_format(mission->hint, sizeof mission->hint,
                "One ghost sets the pace for the next medal, and one repeats your best.");
    return goal_parse(&mission->goals[0], game, rules->goal, error) &&
           (!rules->limit || goal_parse(&mission->limit, game, rules->limit, error));
}

bool daily_mission(Mission *mission, Buffer *map, DailyId id, Error *error)
{
    Daily daily;
    const bool made =
        describe(&daily, id, error) && (!course_of(id.kind)->lay_out || plan(&daily, error));
    *mission = daily.mission;
    *map = daily.map;
    ghost_free(&daily.planned);
    return made;
}

static void set_medals(Daily *daily)
{
    const int step = daily->rules->unit ? 1 : MEDAL_STEP_TICKS;
    const int planned = daily_ghost_score(daily->id.kind, &daily->planned);
    for (int medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++) {
        const int score = planned * daily->rules->medal_percent[medal] / 100;
        daily->medal_scores[medal] = (score + step - 1) / step * step;
    }
}

Daily *daily_make(DailyId id, Error *error)
{
    Daily *daily = calloc(1, sizeof *daily);
    if (!daily) {
        error_system(error, "the daily");
        return NULL;
    }
    if (describe(daily, id, error) && plan(daily, error)) {
        set_medals(daily);
        return daily;
    }
    daily_free(daily);
    return NULL;
}

void daily_free(Daily *daily)
{
    if (daily) {
        ghost_free(&daily->planned);
        buffer_free(&daily->map);
    }
    free(daily);
}
