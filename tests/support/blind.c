#include "support/blind.h"

#include "engine/rng.h"
#include "games/bounce/controls.h"
#include "games/bounce/rules.h"
#include "support/solution.h"
#include "text/utf8.h"

#include <string.h>

enum {
    LAST_LENIENT_CHAPTER = 2, /* counted from 0, which is the flight school */
    MAX_KEYS = 4,
    MAX_PATTERNS = 14,
    /* A try is given up after this long for each round that it has to win, or after this many
     * throws. A series of draws would never end. */
    ROUND_TICKS = 12000,
    MAX_THROWS = 30,
    SLOWEST_RHYTHM = 600,
    GRID_DEGREES = 15,
    GRID_POWER = 20,
    THROWS_PER_EXTRA_TRY = 10,
};

/* The ticks between two keys. With a rhythm of 0, the keys come whenever the target key is idle. */
static const int RHYTHMS[] = {0, SOLUTION_KEY_TICKS, 100, 300};

/* Keys, by the names of their actions. */
typedef struct {
    const char *keys[MAX_KEYS]; /* tapped in turn, over and over */
    const char *held;           /* pressed at the start, and never released; may be NULL */
} Pattern;

typedef struct {
    const char *name;
    Pattern patterns[MAX_PATTERNS]; /* those that a game lacks a key for are left out */
} Strategy;

static const Strategy STRATEGIES[] = {
    {"the target key alone",
     {{{"target"}}, {.held = "target"}, {{"autofire"}}, {.held = "autofire"}}},
    {"the target key and boost", {{{"target", "boost"}}, {{"target", "boost", "boost"}}}},
    {"spin and fire",
     {{{"left", "fire"}},
      {{"right", "fire"}},
      {{"left", "left", "fire"}},
      {{"right", "right", "fire"}},
      {{"fire"}, "left"},
      {{"fire"}, "right"},
      {{"left"}, "autofire"},
      {{"right"}, "autofire"},
      {{"fire"}, "autofire"},
      {{"fire"}}}},
    {"one direction held",
     {{.held = "up"},
      {.held = "down"},
      {.held = "left"},
      {.held = "right"},
      {.held = "up-left"},
      {.held = "up-right"},
      {.held = "down-left"},
      {.held = "down-right"},
      {.held = "forward"},
      {.held = "back"}}},
};

/* The tries at one mission. */
typedef struct {
    BlindSweep sweep;
    Rng rng;
    MissionPlay start, play;
    BlindResult *result; /* of the strategy that is being tried */
} Trial;

/* Returns the index of the game's action of that name, or -1. */
static int find_action(const Trial *trial, const char *name)
{
    const Game *game = trial->start.session.game;
    for (int action = 0; action < game_action_count(game); action++)
        if (strcmp(game->controls->actions[action].name, name) == 0)
            return action;
    return -1;
}

static bool is_undecided(const Trial *trial)
{
    const Attempt *attempt = &trial->play.attempt;
    const StarSet open = attempt_open_stars(attempt, trial->play.session.state);
    return attempt->status == ATTEMPT_RUNNING && stars_count(open) >= trial->sweep.stars_sought &&
           attempt->counts.ticks < ROUND_TICKS * int_max(1, 2 * attempt->mission->setup.first_to);
}

static void record(const Trial *trial, const char *description)
{
    const Attempt *attempt = &trial->play.attempt;
    BlindResult *result = trial->result;
    const int gain = stars_count(attempt->stars) - stars_count(result->stars);
    result->tries++;
    if (stars_count(attempt->stars) < trial->sweep.stars_sought)
        return;
    result->successes++;
    if (gain < 0 || (gain == 0 && attempt->counts.ticks >= result->ticks))
        return;
    result->stars = attempt->stars;
    result->ticks = attempt->counts.ticks;
    utf8_format(result->best_try, sizeof result->best_try, "%s", description);
}

static int key_count(const Pattern *pattern)
{
    int count = 0;
    while (count < MAX_KEYS && pattern->keys[count])
        count++;
    return count;
}

static void describe(const Pattern *pattern, int rhythm, char out[BLIND_TEXT_SIZE])
{
    utf8_format(out, BLIND_TEXT_SIZE, "%s", key_count(pattern) || pattern->held ? "" : "no key");
    if (pattern->held)
        utf8_append(out, BLIND_TEXT_SIZE, "%s held", pattern->held);
    for (int i = 0; i < key_count(pattern); i++)
        utf8_append(out, BLIND_TEXT_SIZE, "%s%s", out[0] ? ", " : "", pattern->keys[i]);
    if (key_count(pattern) > 0 && rhythm > 0)
        utf8_append(out, BLIND_TEXT_SIZE, "; a key every %.2f s", rhythm * TICK_SECONDS);
    else if (key_count(pattern) > 0)
        utf8_append(out, BLIND_TEXT_SIZE, "; whenever the target key is idle");
}

/* Lets time pass until the next key is due, or the round is over. */
static void await_next_key(Trial *trial, int rhythm)
{
    MissionPlay *play = &trial->play;
    int waited = 0;
    do {
        mission_play_wait(play, 1);
        waited++;
    } while (play->attempt.status == ATTEMPT_RUNNING && !play->session.new_round &&
             (rhythm > 0 ? waited < rhythm : play->attempt.target_active));
}

static void try_keys(Trial *trial, const Pattern *pattern, int rhythm)
{
    MissionPlay *play = &trial->play;
    const int count = key_count(pattern);
    char description[BLIND_TEXT_SIZE];
    mission_play_copy(play, &trial->start);
    for (int turn = 0; is_undecided(trial); turn++) {
        const int ticks = play->attempt.counts.ticks;
        if (pattern->held && (turn == 0 || play->session.new_round))
            mission_play_input(play, (Input){INPUT_PRESS, find_action(trial, pattern->held)});
        if (count > 0)
            mission_play_tap(play, find_action(trial, pattern->keys[turn % count]));
        await_next_key(trial, rhythm);
        if (count == 0 && play->attempt.counts.ticks == ticks && !play->session.new_round)
            break; /* the game waits for a key */
        if (turn > ROUND_TICKS && play->attempt.counts.ticks == ticks)
            break; /* the game waits for a key that the pattern lacks */
    }
    describe(pattern, rhythm, description);
    record(trial, description);
}

static bool has_keys(const Trial *trial, const Pattern *pattern)
{
    for (int i = 0; i < key_count(pattern); i++)
        if (find_action(trial, pattern->keys[i]) < 0)
            return false;
    return pattern->held ? find_action(trial, pattern->held) >= 0 : key_count(pattern) > 0;
}

static void try_pattern(Trial *trial, const Pattern *pattern)
{
    if (key_count(pattern) == 0) {
        try_keys(trial, pattern, SOLUTION_KEY_TICKS);
        return;
    }
    const bool only_targets = key_count(pattern) == 1 && strcmp(pattern->keys[0], "target") == 0;
    for (int i = !only_targets; i < COUNT_OF(RHYTHMS); i++)
        try_keys(trial, pattern, RHYTHMS[i]);
    for (int i = 0; i < trial->sweep.extra_tries; i++) {
        /* The square makes quick rhythms, which differ most from each other, the likeliest. */
        const double share = rng_between(&trial->rng, 0, 1);
        try_keys(trial, pattern,
                 SOLUTION_KEY_TICKS + (int)(share * share * (SLOWEST_RHYTHM - SOLUTION_KEY_TICKS)));
    }
}

static void try_throw(Trial *trial, Shot shot)
{
    MissionPlay *play = &trial->play;
    char description[BLIND_TEXT_SIZE];
    mission_play_copy(play, &trial->start);
    *(BounceControls *)play->session.seats[0].memory = (BounceControls){true, shot};
    for (int throws = 0; throws < MAX_THROWS && is_undecided(trial); throws++) {
        const Bounce before = *(const Bounce *)play->session.state;
        const Bounce *after = play->session.state;
        mission_play_tap(play, BOUNCE_ACTION_THROW);
        mission_play_wait(play, ROUND_TICKS);
        if (vec_equal(before.ball.pos, after->ball.pos) && before.taken == after->taken &&
            before.tally.impacts[SURFACE_BUMPER] == after->tally.impacts[SURFACE_BUMPER])
            break; /* every further throw would gain as little */
    }
    utf8_format(description, sizeof description, "%d degrees, power %d", shot.angle, shot.power);
    record(trial, description);
}

static void try_throws(Trial *trial)
{
    try_throw(trial, bounce_controls_shot(trial->start.session.seats[0].memory));
    for (int angle = 0; angle <= 180; angle += GRID_DEGREES)
        for (int power = GRID_POWER; power <= SHOT_FULL_POWER; power += GRID_POWER)
            try_throw(trial, (Shot){angle, power});
    for (int i = 0; i < THROWS_PER_EXTRA_TRY * trial->sweep.extra_tries; i++) {
        const int angle = rng_below(&trial->rng, 180 / SHOT_ANGLE_STEP + 1);
        const int power = rng_below(&trial->rng, SHOT_FULL_POWER / SHOT_POWER_STEP) + 1;
        try_throw(trial, (Shot){angle * SHOT_ANGLE_STEP, power * SHOT_POWER_STEP});
    }
}

/* Ends the present strategy, which keeps its result only if it had a try, and begins another. */
static void begin_strategy(Trial *trial, const char *name)
{
    trial->result += trial->result->tries > 0;
    *trial->result = (BlindResult){name};
}

static void try_all(Trial *trial)
{
    if (trial->start.session.game->controls == &BOUNCE_CONTROLS) {
        begin_strategy(trial, "one throw repeated");
        try_throws(trial);
    } else {
        for (const Strategy *it = STRATEGIES; it < STRATEGIES + COUNT_OF(STRATEGIES); it++) {
            begin_strategy(trial, it->name);
            for (int i = 0; i < MAX_PATTERNS; i++)
                if (has_keys(trial, &it->patterns[i]))
                    try_pattern(trial, &it->patterns[i]);
        }
    }
    begin_strategy(trial, "no key");
    trial->sweep.stars_sought = 1;
    try_pattern(trial, &(Pattern){0});
}

int blind_play(const Mission *mission, BlindSweep sweep, BlindResult results[BLIND_MAX_STRATEGIES],
               Error *error)
{
    Trial trial = {sweep, {sweep.seed}, .result = results};
    const bool started = mission_play_start(&trial.start, mission, error) &&
                         mission_play_start(&trial.play, mission, error);
    results[0] = (BlindResult){0};
    if (started)
        try_all(&trial);
    mission_play_close(&trial.start);
    mission_play_close(&trial.play);
    return started ? (int)(trial.result - results) + 1 : 0;
}

int blind_stars_allowed(const Campaign *campaign, const Mission *mission)
{
    int place = 0; /* on the way up the ladder */
    for (int i = 0; place <= LAST_LENIENT_CHAPTER && i < campaign->chapter_count; i++) {
        if (campaign->chapters[i].aside)
            continue;
        if (strcmp(campaign->chapters[i].title, mission->chapter) == 0)
            return place == 0 ? MISSION_STARS : 1;
        place++;
    }
    return 0;
}
