#include "games/duel/school.h"

#include "engine/guard.h"
#include "games/duel/controls.h"
#include "games/duel/draw.h"
#include "games/duel/events.h"
#include "games/duel/panels.h"

enum { DRIFT_TICKS = 150 };

#define BRISK_SPEED 0.09  /* under a second of thrust */
#define STILL_SPEED 0.002 /* two ticks of thrust */

static const Vec START = {0.15, 0.2};

static const struct {
    const char *name;
    const char *lines[2];
} LESSONS[] = {
    {"Thrust", {"You are ●. Tap {right} once.", "The engine stays on: no need to hold."}},
    {"Drift", {"Tap {coast} to cut the engine.", "Nothing slows you down in space."}},
    {"Brake", {"Tap {brake} to brake to a stop.", "Stopping takes as long as starting."}},
    {"Fuel", {"Fly through both ◆. Follow your dots,", "or tap {target} to be flown there."}},
    {"Mines", {"Mines and walls kill. Get the ◆:", "the guard will steer you round them."}},
    {"Catch", {"You have more fuel, so you hunt.", "Touch ○ to win."}},
};

static const char *const HELP[] = {"Do what the box says, and the next lesson follows.", NULL};

/* A wall across the way from the ball to a fuel, leaving out any mine that it could not avoid. */
static void lay_mines(Duel *duel)
{
    const Body body = duel->balls[RED].body;
    Arena *arena = &duel->arena;
    arena->fuel[0] = vec(body.pos.x < 0.5 ? 0.8 : 0.2, 0.3);
    arena->fuel_count = 1;
    arena->mine_count = 0;
    for (int i = 0; i < 3; i++) {
        arena->mines[arena->mine_count++] = vec(0.5, 0.11 + 0.2 * i);
        const Space space = duel_space(duel);
        arena->mine_count -= guard_clearance(&space, body) < GUARD_MARGIN;
    }
}

static void begin(School *school, Lesson lesson)
{
    Duel *duel = &school->duel;
    school->lesson = lesson;
    if (lesson == LESSON_FUEL) {
        const double x = clamp(duel->balls[RED].body.pos.x, 0.3, 0.7);
        duel->arena.fuel[0] = vec(x, 0.45);
        duel->arena.fuel[1] = vec(x - 0.2, 0.45);
        duel->arena.fuel_count = 2;
    } else if (lesson == LESSON_MINES) {
        lay_mines(duel);
    } else if (lesson == LESSON_CATCH) {
        const bool left = duel->balls[RED].body.pos.x < 0.5;
        duel->balls[BLUE] = (Ball){.body.pos = vec(left ? 0.3 : 0.7, 0.55)};
    }
}

static bool learnt(const School *school)
{
    const Duel *duel = &school->duel;
    const double speed = vec_length(duel->balls[RED].body.vel);
    switch (school->lesson) {
    case LESSON_THRUST:
        return speed >= BRISK_SPEED;
    case LESSON_DRIFT:
        return school->drift_ticks >= DRIFT_TICKS;
    case LESSON_BRAKE:
        return school->under_way && speed <= STILL_SPEED;
    case LESSON_FUEL:
    case LESSON_MINES:
        return duel->arena.fuel_count == 0;
    case LESSON_CATCH:
        return duel->ending == ENDING_CATCH;
    case LESSON_DONE:
        break;
    }
    return false;
}

static bool start(void *state, const Setup *setup, Error *error)
{
    School *school = state;
    (void)error;
    *school = (School){0};
    duel_start(&school->duel, setup->seed, &(Arena){0}, 1);
    school->duel.balls[RED].body.pos = START;
    return true;
}

static void step(void *state, const Command *commands, int revision)
{
    (void)revision;
    School *school = state;
    Duel *duel = &school->duel;
    Ball *pupil = &duel->balls[RED];
    if (school->lesson == LESSON_DONE)
        return;
    duel_step(duel, (Command[SIDES]){{.thrust = commands[0].thrust}});
    school->drift_ticks += school->lesson == LESSON_DRIFT && vec_is_zero(pupil->acceleration);
    const Space space = duel_space(duel);
    if (vec_length(pupil->body.vel) > BRISK_SPEED / 3)
        school->under_way = true;
    if (guard_clearance(&space, pupil->body) < 2 * GUARD_MARGIN)
        school->under_way = false;
    if (learnt(school))
        begin(school, (Lesson)(school->lesson + 1));
    /* Nothing else ends school: there is no time limit, and a crash only puts the ball back. */
    if (school->lesson != LESSON_DONE) {
        duel->ending = ENDING_NONE;
        duel->tick %= DUEL_TICKS / 2;
        /* Until the last lesson nobody leads, so that the target key goes for the fuel. */
        duel->balls[BLUE].fuel = school->lesson < LESSON_CATCH ? pupil->fuel : 0;
        if (pupil->crashed)
            *pupil = (Ball){.body.pos = START, .fuel = pupil->fuel};
    }
}

static bool over(const void *state)
{
    return ((const School *)state)->lesson == LESSON_DONE;
}

static Outcome outcome(const void *state)
{
    (void)state;
    return (Outcome){.winner = 0, .again = "to the menu", .last = true};
}

static void draw(const void *state, const View *view, Scene *scene)
{
    const School *school = state;
    const int lesson = (int)school->lesson;
    duel_draw_arena(&school->duel, view, scene);
    scene_caption(&scene->title, ROLE_PLAIN, "Flight school");
    scene_caption(&scene->left.brief, ROLE_RED, "● speed %.2f",
                  vec_length(school->duel.balls[RED].body.vel));
    scene_panel(&scene->left, ROLE_RED, "● you");
    scene_panel_gap(&scene->left);
    duel_draw_instruments(&school->duel, RED, view, &scene->left);
    scene_panel(&scene->right, ROLE_PLAIN, "Lessons");
    scene_panel_gap(&scene->right);
    for (int i = 0; i < COUNT_OF(LESSONS); i++)
        scene_panel(&scene->right, i == lesson ? ROLE_ACCENT : ROLE_FAINT, "%s %s",
                    i < lesson ? "◆" : "·", LESSONS[i].name);
    scene->focus = school->duel.balls[RED].body.pos;
    if (lesson == LESSON_DONE) {
        scene_banner(scene, ROLE_ACCENT, "You can fly!");
        scene_headline(scene, "PASSED");
        scene_banner(scene, ROLE_PLAIN, "In a duel, ○ wants the fuel too.");
        return;
    }
    scene_banner(scene, ROLE_ACCENT, "%d of %d: %s", lesson + 1, COUNT_OF(LESSONS),
                 LESSONS[lesson].name);
    for (int i = 0; i < COUNT_OF(LESSONS[lesson].lines); i++)
        scene_banner(scene, ROLE_PLAIN, "%s", LESSONS[lesson].lines[i]);
    if (lesson == LESSON_BRAKE && !school->under_way)
        scene_caption(&scene->banner[2], ROLE_PLAIN, "First get moving, clear of the walls.");
}

const Game DUEL_SCHOOL = {
    .name = "school",
    .title = "Flight school",
    .help = HELP,
    .seats = {1, 1, 1, {"pupil"}},
    .revision = 1,
    .state_size = sizeof(School),
    .start = start,
    .step = step,
    .over = over,
    .outcome = outcome,
    .add_effects = duel_add_effects,
    .draw = draw,
    .controls = &DUEL_CONTROLS,
    .guard = duel_guard,
};
