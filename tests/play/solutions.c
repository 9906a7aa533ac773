#include "games/assets.h"
#include "games/duel/duel.h"
#include "games/duel/rules.h"
#include "os/folder.h"
#include "store/sample.h"
#include "support/blind.h"
#include "support/solution.h"
#include "support/test.h"

#define MISSIONS SOURCE_ROOT "/data/missions"

static void check_solution(const Mission *mission, const char *name)
{
    char path[FILE_PATH_SIZE];
    Buffer keys = {0};
    MissionPlay play;
    Error error;
    REQUIRE(file_path(path, &error, SOURCE_ROOT "/tests/solutions/%s.keys", name) &&
                file_read(path, &keys, &error) && mission_play_start(&play, mission, &error) &&
                solution_play(&play, file_source(path, &keys), &error),
            "%s", error.message);
    ck_assert_msg(stars_count(play.attempt.stars) == MISSION_STARS, "%s earns %s, after %d ticks",
                  name, stars_text(play.attempt.stars), play.attempt.counts.ticks);
    mission_play_close(&play);
    buffer_free(&keys);
}

static void check_file(void *count, const char *file, double changed)
{
    const char *extension = strstr(file, ".mission");
    const char *stem = file + strspn(file, "0123456789-");
    char path[FILE_PATH_SIZE];
    char name[FILE_PATH_SIZE];
    Buffer text = {0};
    Mission mission;
    Error error;
    (void)changed;
    if (!extension)
        return;
    REQUIRE(file_path(path, &error, MISSIONS "/%s", file) &&
                file_path(name, &error, "%.*s", (int)(extension - stem), stem) &&
                file_read(path, &text, &error) &&
                mission_read(&mission, file_source(path, &text), &error),
            "%s", error.message);
    check_solution(&mission, name);
    buffer_free(&text);
    ++*(int *)count;
}

TEST(every_star_of_every_mission_is_earned_at_four_keys_a_second)
{
    int count = 0;
    folder_list(MISSIONS, check_file, &count);
    ck_assert(assets_at(MISSION_FOLDER, count - 1) && !assets_at(MISSION_FOLDER, count));
}

TEST(the_solvers_copy_of_a_game_shares_no_memory_with_it)
{
    MissionPlay plays[2];
    Mission mission;
    Error error;
    REQUIRE(mission_read(&mission, *assets_at(MISSION_FOLDER, 0), &error) &&
                mission_play_start(&plays[0], &mission, &error) &&
                mission_play_start(&plays[1], &mission, &error),
            "%s", error.message);
    mission_play_copy(&plays[1], &plays[0]);
    const Seat *seats[] = {plays[0].session.seats, plays[1].session.seats};
    ck_assert(seats[0]->memory != seats[1]->memory &&
              seats[0]->substitute_memory != seats[1]->substitute_memory);
    mission_play_close(&plays[0]);
    mission_play_close(&plays[1]);
}

/* Appends a line for each blind strategy that earns too much. Even in the flight school, no mission
 * may solve itself. */
static void list_blind_wins(const Campaign *campaign, const Source *file, Buffer *faults)
{
    BlindResult results[BLIND_MAX_STRATEGIES];
    Mission mission;
    Error error;
    MUST(mission_read(&mission, *file, &error));
    const BlindSweep sweep = {.stars_sought = blind_stars_allowed(campaign, &mission) + 1};
    const int count = blind_play(&mission, sweep, results, &error);
    REQUIRE(count > 0, "%s", error.message);
    for (int i = 0; i < count; i++)
        if (results[i].successes > 0)
            buffer_printf(faults, "%s: %s by %s\n", file->name, stars_text(results[i].stars),
                          results[i].best_try);
}

TEST(blind_play_earns_no_second_star_after_the_school_and_no_first_after_the_third_chapter)
{
    static Campaign campaign;
    Buffer faults = {0};
    Error error;
    MUST(campaign_load(&campaign, &error));
    for (int i = 0; i < campaign.count; i++)
        list_blind_wins(&campaign, campaign.missions[i].source, &faults);
    ck_assert_msg(faults.size == 0, "\n%.3000s", buffer_text(&faults));
    buffer_free(&faults);
}

/* Returns whether one tap of the action, and then nothing, loses the mission within a moment. With
 * no guard, a key towards a wall must lose sooner or later. */
static bool loses_at_once(const Mission *mission, int action)
{
    MissionPlay play;
    Error error;
    MUST(mission_play_start(&play, mission, &error));
    mission_play_tap(&play, action);
    mission_play_wait(&play, mission->unguarded ? 200 : 250);
    mission_play_close(&play);
    return play.attempt.status == ATTEMPT_LOST;
}

TEST(no_first_key_loses_a_mission_within_two_seconds)
{
    Buffer faults = {0};
    const Source *file;
    for (int i = 0; (file = assets_at(MISSION_FOLDER, i)); i++) {
        Mission mission;
        Error error;
        MUST(mission_read(&mission, *file, &error));
        const Action *actions = mission.setup.game->controls->actions;
        for (int action = 0; actions[action].name; action++)
            if (loses_at_once(&mission, action))
                buffer_printf(&faults, "%s: %s\n", file->name, actions[action].name);
    }
    ck_assert_msg(faults.size == 0, "\n%.3000s", buffer_text(&faults));
    buffer_free(&faults);
}

/* Gives red the least lead, from the fuel in the arena, and puts it on blue. Returns false if there
 * is too little fuel for that. */
static bool arrange_catch(Duel *duel)
{
    const int needed = int_max(0, 1 - duel_lead(duel, RED));
    if (needed > duel->arena.fuel_count)
        return false;
    duel->arena.fuel_count -= needed;
    duel->balls[RED].fuel += needed;
    duel->balls[RED].body = duel->balls[BLUE].body;
    return true;
}

TEST(winning_the_duel_loses_no_mission)
{
    int catches = 0;
    const Source *file;
    for (int i = 0; (file = assets_at(MISSION_FOLDER, i)); i++) {
        Mission mission;
        MissionPlay play;
        Error error;
        MUST(mission_read(&mission, *file, &error) && mission_play_start(&play, &mission, &error));
        if (play.session.game == &DUEL_GAME && play.session.seat_count == SIDES &&
            arrange_catch(play.session.state)) {
            mission_play_wait(&play, 1);
            REQUIRE(duel_winner(play.session.state) == RED && play.attempt.status != ATTEMPT_LOST,
                    "%s", file->name);
            catches++;
        }
        mission_play_close(&play);
    }
    ck_assert_int_gt(catches, 0);
}

TEST(the_flight_school_shows_that_steering_beats_the_target_key)
{
    BlindResult results[BLIND_MAX_STRATEGIES];
    Mission mission;
    Error error;
    MUST(mission_read(&mission,
                      *assets_at(MISSION_FOLDER, assets_find(MISSION_FOLDER, "minefield")),
                      &error) &&
         blind_play(&mission, (BlindSweep){.stars_sought = 1}, results, &error));
    ck_assert_str_eq(results[0].strategy, "the target key alone");
    ck_assert_str_eq(stars_text(results[0].stars), "★☆☆");
}
