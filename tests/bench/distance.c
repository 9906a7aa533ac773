/* Usage: bench-distance [GAMES [FIRST_SEED [GAME [MS]]]]. How much of what a link's delay costs a
 * person is won back by drawing ahead. Time is simulated, so the machine's load changes no figure.
 */
#include "bench/person.h"
#include "games/registry.h"
#include "os/batch.h"
#include "text/number.h"
#include "ui/game/game_view.h"
#include "ui/terminal/pacer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_GAMES = 200,
    FIRST_SEED = 100001, /* the model and the prediction were developed on lower seeds */
    TARGET_MS = 200,
    TARGET_PERCENT = 70,
    FRAMES_PER_SECOND = 30,
    STEPS_PER_SECOND = 300, /* of the simulation: a whole number for each frame and each tick */
    IN_FLIGHT = 32,         /* more pictures, replies or keys than are ever on their way */
    STATUS_USAGE = 2,
};

#define JITTER 0.2 /* each way's delay varies evenly by this share, up and down */

typedef struct {
    const char *name, *game, *unit;
    Skill skill;
    int seat_count;      /* 0 for the game's usual number */
    int longest_seconds; /* of play */
    const char *counter; /* what is measured; NULL for the time taken */
} Trial;

static const Trial TRIALS[] = {
    {"daily", "duel", "seconds", SKILL_FUEL_RUN, 1, 120},
    {"asteroids", "asteroids", "points", SKILL_SHOOTING, 0, 120, "score"},
    {"melee", "melee", "points", SKILL_MELEE, 0, 180, "points"},
};

static const int DELAYS_MS[] = {0, 100, TARGET_MS, 300};

/* One direction of the link, which keeps things in order. It holds their times of arrival. */
typedef struct {
    double arrivals[IN_FLIGHT];
    int sent, received;
} Queue;

typedef struct {
    Rng rng;
    double round_trip;
    Pacer pacer;
    Queue down, replies, up;
    Picture pictures[IN_FLIGHT]; /* indexed as `down` is */
    int actions[IN_FLIGHT];      /* indexed as `up` is */
} Link;

/* Returns the place in the queue of what is sent at `now`. */
static int send_at(Link *link, Queue *queue, double now)
{
    const double delay = link->round_trip / 2 * rng_between(&link->rng, 1 - JITTER, 1 + JITTER);
    const double last = queue->arrivals[(queue->sent + IN_FLIGHT - 1) % IN_FLIGHT];
    queue->arrivals[queue->sent % IN_FLIGHT] = greater(now + delay, last);
    return queue->sent++ % IN_FLIGHT;
}

/* Returns the place of the next thing that has arrived by `now`, or -1. */
static int receive(Queue *queue, double now)
{
    if (queue->received == queue->sent || queue->arrivals[queue->received % IN_FLIGHT] > now)
        return -1;
    return queue->received++ % IN_FLIGHT;
}

static void send_picture(Link *link, App *app, LiveGame *live, Prediction *prediction)
{
    const int place = send_at(link, &link->down, app->now);
    game_view_compose_ahead(app, (GameView){live->session, &live->effects, seat_bit(0)}, live,
                            prediction, PERSON_ARENA_ROWS);
    game_view_announce(app, live, seat_bit(0));
    picture_from_scene(&link->pictures[place], &app->scene);
    link->pictures[place].time = link->down.arrivals[place];
    if (pacer_count_frame(&link->pacer, app->now, 0, INFINITY) &&
        pacer_ask(&link->pacer, app->now, 0)[0])
        send_at(link, &link->replies, link->down.arrivals[place]);
}

static void play_person(Link *link, Person *person, const Action *actions, double now)
{
    for (int place; (place = receive(&link->down, now - PERSON_REACTION_SECONDS)) >= 0;)
        person_see(person, &link->pictures[place]);
    const char *name = person_act(person, now);
    for (int action = 0; name && actions[action].name; action++)
        if (strcmp(actions[action].name, name) == 0)
            link->actions[send_at(link, &link->up, now)] = action;
}

static double measure(const Trial *trial, const Session *session)
{
    for (const Counter *counter = session->game->counters; counter->name; counter++)
        if (trial->counter && strcmp(counter->name, trial->counter) == 0)
            return counter->read(session->state);
    return session->tick * TICK_SECONDS;
}

static bool play(const Trial *trial, int seed, int ms, bool predict, double *result, Error *error)
{
    static App app;
    static Link link;
    Person person = {trial->skill, {(uint64_t)seed}};
    LiveGame live = {&SESSION_SOURCE};
    Prediction prediction = {0};
    Session session;
    app_init(&app);
    app.settings.values[SETTING_PREDICT] = predict;
    link = (Link){{~(uint64_t)seed}, ms / 1000.0};
    const Setup setup = {registry_find(trial->game), .seed = (uint64_t)seed,
                         .seat_count = trial->seat_count,
                         .pilots = {settings_person(&app.settings)}};
    bool played =
        session_start(&session, &setup, error) && live_game_attach(&live, &session, error);
    if (played)
        live_game_count_down(&live);
    for (int step = 0; played && !session_over(&session) &&
                       session.tick < trial->longest_seconds * TICKS_PER_SECOND;
         step++) {
        app.now = 1 + (double)step / STEPS_PER_SECOND;
        play_person(&link, &person, session.game->controls->actions, app.now);
        while (receive(&link.replies, app.now) >= 0)
            pacer_count_reply(&link.pacer, app.now);
        app.round_trip = link.pacer.round_trip;
        for (int place; (place = receive(&link.up, app.now)) >= 0;) {
            pacer_count_key(&link.pacer, app.now);
            live_game_input(&live, 0, (Input){INPUT_TAP, link.actions[place]});
        }
        played = live_game_advance(&live, app.now, &app.needs_redraw, error);
        if (step % (STEPS_PER_SECOND / FRAMES_PER_SECOND) == 0)
            send_picture(&link, &app, &live, &prediction);
    }
    *result = played ? measure(trial, &session) : 0;
    prediction_close(&prediction);
    live_game_close(&live);
    session_close(&session);
    return played;
}

/* The results of one seed, with drawing ahead off and on. */
typedef struct {
    double off[COUNT_OF(DELAYS_MS)], on[COUNT_OF(DELAYS_MS)];
} Results;

typedef struct {
    const Trial *trial;
    int games, first_seed;
    int only_ms; /* the only delay to try besides 0; negative for all */
    Results *results;
} Bench;

static bool tries(const Bench *bench, int delay)
{
    return delay == 0 || bench->only_ms < 0 || bench->only_ms == DELAYS_MS[delay];
}

static bool play_seed(const void *context, long index, void *result, Error *error)
{
    const Bench *bench = context;
    const int seed = bench->first_seed + (int)index;
    Results *results = result;
    *results = (Results){0};
    for (int i = 0; i < COUNT_OF(DELAYS_MS); i++)
        if (tries(bench, i) &&
            !(play(bench->trial, seed, DELAYS_MS[i], false, &results->off[i], error) &&
              play(bench->trial, seed, DELAYS_MS[i], true, &results->on[i], error)))
            return false;
    return true;
}

static bool keep(void *context, long index, const void *result, Error *error)
{
    (void)error;
    ((Bench *)context)->results[index] = *(const Results *)result;
    return true;
}

typedef struct {
    double mean, error; /* the error is the mean's standard error */
} Estimate;

/* Estimates a weighted sum of a seed's three results: with no delay, and with that delay off and
 * on. */
static Estimate estimate(const Bench *bench, int delay, double near, double off, double on)
{
    const int games = bench->games;
    double sum = 0;
    double squares = 0;
    for (const Results *seed = bench->results; seed < bench->results + games; seed++) {
        const double value = near * seed->off[0] + off * seed->off[delay] + on * seed->on[delay];
        sum += value;
        squares += value * value;
    }
    return (Estimate){sum / games,
                      sqrt(greater(squares - sum * sum / games, 0) / games / (games - 1))};
}

/* Returns the share of the delay's cost that is won back, with its error by the delta method. */
static Estimate won_back(const Bench *bench, int delay)
{
    const double cost = estimate(bench, delay, 1, -1, 0).mean;
    const double share = estimate(bench, delay, 0, -1, 1).mean / cost;
    return (Estimate){share, estimate(bench, delay, -share, share - 1, 1).error / fabs(cost)};
}

/* Returns whether the targets are met. */
static bool report(const Bench *bench)
{
    int changed = 0;
    for (int i = 0; i < bench->games; i++)
        changed += bench->results[i].on[0] != bench->results[i].off[0];
    bool met = changed == 0;
    printf("%s, %s: means of %d games, with standard errors\n", bench->trial->name,
           bench->trial->unit, bench->games);
    for (int delay = 0; delay < COUNT_OF(DELAYS_MS); delay++) {
        if (!tries(bench, delay))
            continue;
        const Estimate off = estimate(bench, delay, 0, 1, 0);
        const Estimate on = estimate(bench, delay, 0, 0, 1);
        printf("  %3d ms  off %8.2f ± %-6.2f  on %8.2f ± %-6.2f  ", DELAYS_MS[delay], off.mean,
               off.error, on.mean, on.error);
        if (delay == 0) {
            printf("%d games changed (target 0)\n", changed);
            continue;
        }
        const Estimate share = won_back(bench, delay);
        printf("wins back %.0f%% ± %.0f", 100 * share.mean, 100 * share.error);
        if (DELAYS_MS[delay] == TARGET_MS) {
            printf(" (target at least %d%%)", TARGET_PERCENT);
            met = met && 100 * share.mean >= TARGET_PERCENT;
        }
        printf("\n");
    }
    fflush(stdout);
    return met;
}

int main(int argc, char **argv)
{
    Bench bench = {.games = DEFAULT_GAMES, .first_seed = FIRST_SEED, .only_ms = -1};
    Error error;
    bool met = true;
    if (argc > 5 || (argc > 1 && (!number_parse_int(argv[1], &bench.games) || bench.games < 2)) ||
        (argc > 2 && !number_parse_int(argv[2], &bench.first_seed)) ||
        (argc > 4 && !number_parse_int(argv[4], &bench.only_ms))) {
        fprintf(stderr, "usage: %s [GAMES [FIRST_SEED [daily|asteroids|melee [MS]]]]\n", argv[0]);
        return STATUS_USAGE;
    }
    const Batch batch = {bench.games, batch_processors(), sizeof(Results), &bench, play_seed, keep};
    bench.results = calloc((size_t)bench.games, sizeof *bench.results);
    for (int i = 0; bench.results && i < COUNT_OF(TRIALS); i++) {
        if (argc > 3 && strcmp(argv[3], TRIALS[i].name) != 0)
            continue;
        bench.trial = &TRIALS[i];
        if (!batch_run(&batch, &error)) {
            fprintf(stderr, "%s\n", error.message);
            met = false;
            break;
        }
        met = report(&bench) && met;
    }
    free(bench.results);
    return met && bench.trial ? EXIT_SUCCESS : EXIT_FAILURE;
}
