#include "games/bounce/solution.h"

#include "games/bounce/search.h"
#include "text/utf8.h"

#define KEYWORD "solution"

/* A wider beam finds few shorter solutions, and takes longer in proportion. */
enum { SOLVER_WIDTH = 4 };

/* A screen waits while a solution is played, and a stranger may have written it. So the arcs that
 * it flies, times the things in the level, may come to at most this. That is over a minute of
 * flight in the fullest level, and over ten minutes in a usual one. */
enum { MAX_WORK = 2000000 };

void solution_write(const Shot *shots, int count, Buffer *lines)
{
    for (int i = 0; i < count; i++)
        buffer_printf(lines, KEYWORD " %d %d\n", shots[i].angle, shots[i].power);
}

static bool open_level(Bounce *bounce, LevelFile *file, Source map, Error *error)
{
    if (!level_read(file, map, error))
        return false;
    bounce_open(bounce, &file->level, "", 0);
    return true;
}

static int count_things(const Level *level)
{
    int count = level->fuel_count + level->mine_count;
    for (Surface surface = SURFACE_PLAIN; surface <= SURFACE_BUMPER; surface++)
        count += terrain_count(&level->terrain, surface);
    return count;
}

/* Plays a throw to its end, and returns the number of arcs that are left, unless they run out. */
static int play_throw(Bounce *bounce, Shot shot, int arcs_left, Ghost *path)
{
    Command command = {level_shot_velocity(shot), .buttons = BOUNCE_THROW};
    do {
        arcs_left -= bounce_step(bounce, command);
        command = (Command){0};
        if (!path)
            continue;
        ghost_track(path, bounce->ball.pos, bounce->level.fuel_count - bounce_fuel_left(bounce));
        ghost_spend(path, bounce->throws);
    } while (bounce->flying && arcs_left >= 0);
    return arcs_left;
}

/* Blames the first throw that was put back, which is `mishap`, or else the last throw. A ball that
 * is still flying has used up the work that is allowed. */
static void explain_failure(const Bounce *end, Source map, int index, PutBackCause mishap,
                            Error *error)
{
    char cause[SCENE_TEXT_SIZE] = "";
    if (mishap != PUT_BACK_NONE)
        utf8_format(cause, sizeof cause, "throw %d %s, and ", index + 1,
                    mishap == PUT_BACK_MINE ? "hits a mine" : "never comes to rest");
    if (end->flying)
        error_set(error, "%sthe solution is too long to check, with so many things in the level",
                  cause);
    else
        error_set(error, "%sthe solution leaves %d fuel", cause, bounce_fuel_left(end));
    if (map.name)
        error_prefix(error, "%s:%d", map.name, reader_find_line(map, KEYWORD, index));
}

/* The rules are those of play. So a solution may hit a mine at the usual cost, and throws after the
 * last fuel are never made. */
static int play(Source map, Ghost *path, Error *error)
{
    LevelFile file;
    Bounce bounce;
    PutBackCause mishap = PUT_BACK_NONE;
    int blamed = 0;
    if (!open_level(&bounce, &file, map, error))
        return 0;
    int arcs_left = MAX_WORK / count_things(&file.level);
    for (int i = 0; i < file.solution_count && !bounce.flying; i++) {
        arcs_left = play_throw(&bounce, file.solution[i], arcs_left, path);
        if (bounce_cleared(&bounce))
            return bounce.throws;
        if (mishap == PUT_BACK_NONE) {
            mishap = bounce.put_back_cause;
            blamed = i;
        }
    }
    if (file.solution_count > 0)
        explain_failure(&bounce, map, blamed, mishap, error);
    else
        error_set(error, "%s%sthe level has no solution", map.name ? map.name : "",
                  map.name ? ": " : "");
    return 0;
}

/* Finds the throw that has exactly this velocity. A person's throws all have one. */
static bool find_shot(Vec velocity, Shot *shot)
{
    const double full = level_shot_velocity((Shot){0, SHOT_FULL_POWER}).x;
    const double share = lesser(vec_length(velocity) / full, 1);
    shot->power = int_max((int)lround(share * SHOT_FULL_POWER), SHOT_POWER_STEP);
    for (shot->angle = 0; shot->angle < 360; shot->angle++)
        if (vec_equal(level_shot_velocity(*shot), velocity))
            return true;
    return false;
}

/* This follows bounce_step(). Nothing happens while the ball rests, so the throws alone settle a
 * run, whenever they were made. */
static bool note(const void *state, Command command, Buffer *lines)
{
    const Bounce *bounce = state;
    const bool cleared = bounce_cleared(bounce);
    const bool restarts = command.buttons & (cleared ? BUTTON_AGAIN : BOUNCE_RESTART);
    Shot shot;
    if (command.buttons == 0)
        return true;
    if (bounce_is_sandbox(bounce) ||
        bounce_level_wanted(bounce, command, level_built_in_count()) != BOUNCE_SAME_LEVEL)
        return false;
    if (restarts)
        buffer_clear(lines);
    if (!(command.buttons & BOUNCE_THROW) || cleared || (bounce->flying && !restarts))
        return true;
    if ((bounce->throws >= LEVEL_MAX_PAR && !restarts) || !find_shot(command.thrust, &shot))
        return false;
    solution_write(&shot, 1, lines);
    return true;
}

/* The solver searches twice. The first search takes any throw, and so finds the shortest solution.
 * The second takes only fair throws, and its solution is preferred if it is no longer. */
typedef struct {
    ThrowSearch search;
    ThrowPlan best;
    bool over;
} Solver;

static bool begin_solving(void *self, Source map, int to_beat, Error *error)
{
    Solver *solver = self;
    LevelFile file;
    Bounce start;
    if (!open_level(&start, &file, map, error))
        return false;
    const int most = to_beat > 0 ? int_min(to_beat - 1, SEARCH_MAX_THROWS) : SEARCH_MAX_THROWS;
    solver->best = (ThrowPlan){0};
    solver->over = false;
    search_begin(&solver->search, &start, (SearchOptions){SOLVER_WIDTH, .most_throws = most});
    return true;
}

static double solve_further(void *self, Buffer *lines)
{
    Solver *solver = self;
    ThrowSearch *search = &solver->search;
    SearchOptions options = search->options;
    const bool is_second = options.least_slips > 0;
    const double share = search_step(search);
    if (solver->over || share < 1)
        return solver->over ? 1 : (is_second + share) / 2;
    if (search->found.count > 0) {
        solver->best = search->found;
        options.most_throws = search->found.count;
    }
    if (is_second || solver->best.least_slips >= SEARCH_FAIR_SLIPS) {
        solver->over = true;
        solution_write(solver->best.shots, solver->best.count, lines);
        return 1;
    }
    const Bounce start = search->start;
    options.least_slips = SEARCH_FAIR_SLIPS;
    search_begin(search, &start, options);
    return 0.5;
}

const MapSolutions BOUNCE_SOLUTIONS = {
    .keyword = KEYWORD,
    .play = play,
    .note = note,
    .search_size = sizeof(Solver),
    .search_begin = begin_solving,
    .search_step = solve_further,
};
