/* Usage: bench-export [FOLDER]. Measures the bytes and the time that a minute of each game takes as
 * an asciicast and as an SVG. It fails if a minute of duel misses its target. With a folder, it
 * leaves the replays and the films there. */
#include "cli/export.h"
#include "games/registry.h"
#include "games/voyage.h"
#include "store/recorder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MINUTE_TICKS = 60 * TICKS_PER_SECOND, DUEL_TARGET_BYTES = 100000 };

static const char *const EXTENSIONS[] = {[EXPORT_CAST] = "cast", [EXPORT_SVG] = "svg"};

typedef struct {
    const char *name, *game;
    const char *pilots[2]; /* NULL for those of the menu's demo */
    int seeds;
    bool voyage;
    int skipped_minutes; /* played before the recording starts */
} Case;

static const Case CASES[] = {
    {"duel-bully", "duel", {"ace", "bully"}, 8},
    {"duel-rookie", "duel", {"ace", "rookie"}, 4},
    {"duel-classic", "duel", {"classic", "classic"}, 4},
    {"melee", "melee", .seeds = 2},
    {"bounce", "bounce", .seeds = 1},
    {"asteroids", "asteroids", .seeds = 2},
    {"voyage", "asteroids", .seeds = 2, .voyage = true, .skipped_minutes = 2},
};

static void require(bool done, const Error *error)
{
    if (done)
        return;
    fprintf(stderr, "bench-export: %s\n", error->message);
    exit(EXIT_FAILURE);
}

static void record(const Case *sample, int seed, const char *path)
{
    const Game *game = registry_find(sample->game);
    const int skipped = sample->skipped_minutes * MINUTE_TICKS;
    Setup setup = {game, .rule_set = sample->voyage ? game->voyage->rule_set : 0,
                   .seed = (uint64_t)seed};
    Recorder recorder = {0};
    Session session;
    Error error;
    for (int seat = 0; seat < 2; seat++) {
        const BuiltinPilot *pilot = sample->pilots[seat]
                                        ? game_find_pilot(game, sample->pilots[seat])
                                        : game->preview[seat];
        setup.pilots[seat] = pilot ? pilot_builtin(pilot) : (Pilot){0};
    }
    require(session_start(&session, &setup, &error), &error);
    for (int tick = 0; tick < skipped + MINUTE_TICKS; tick++) {
        if (tick == skipped)
            require(recorder_start(&recorder, path, &session, &error), &error);
        if (session_over(&session))
            session_again(&session);
        else
            session_tick(&session, &error);
        require(recorder_step(&recorder, &session, &error), &error);
    }
    require(recorder_finish(&recorder, &session, &error), &error);
    session_close(&session);
}

/* Prints the worst of the seeds, and returns its bytes. */
static size_t measure(const Case *sample, ExportFormat format, const char *folder, bool keeps)
{
    size_t most = 0;
    double seconds = 0;
    for (int seed = 1; seed <= sample->seeds; seed++) {
        char path[FILE_PATH_SIZE];
        Buffer replay = {0};
        Buffer film = {0};
        Error error;
        require(file_path(path, &error, "%s/%s-%d.replay", folder, sample->name, seed), &error);
        if (!file_exists(path))
            record(sample, seed, path);
        require(file_read(path, &replay, &error), &error);
        const clock_t start = clock();
        require(export_write(file_source(path, &replay), (ExportOptions){format}, &film, &error),
                &error);
        seconds = greater(seconds, (double)(clock() - start) / CLOCKS_PER_SEC);
        most = film.size > most ? film.size : most;
        if (!keeps && format == EXPORT_SVG)
            remove(path);
        require(!keeps || (file_path(path, &error, "%s/%s-%d.%s", folder, sample->name, seed,
                                     EXTENSIONS[format]) &&
                           atomic_file_write(path, &film, &error)),
                &error);
        buffer_free(&replay);
        buffer_free(&film);
    }
    printf("%-13s %-5s %6.1f kB %5.2f s\n", sample->name, EXTENSIONS[format], (double)most / 1000,
           seconds);
    return most;
}

int main(int argc, char **argv)
{
    char scratch[FILE_PATH_SIZE];
    bool met = true;
    file_temporary_pattern(scratch);
    const char *folder = argc > 1 ? argv[1] : mkdtemp(scratch);
    if (!folder)
        return EXIT_FAILURE;
    printf("a minute of play, at its worst over the seeds (target for the duel: under %d kB)\n",
           DUEL_TARGET_BYTES / 1000);
    for (const Case *sample = CASES; sample < CASES + COUNT_OF(CASES); sample++)
        for (ExportFormat format = 0; format <= EXPORT_SVG; format++)
            if (measure(sample, format, folder, argc > 1) >= DUEL_TARGET_BYTES &&
                strcmp(sample->game, "duel") == 0)
                met = false;
    if (argc <= 1)
        remove(folder);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
