#include "games/assets.h"
#include "games/duel/controls.h"
#include "os/folder.h"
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

/* Nor may it solve itself. */
static void check_doing_nothing(const Mission *mission, const char *name)
{
    MissionPlay play;
    Error error;
    REQUIRE(mission_play_start(&play, mission, &error) &&
                solution_play(&play, (Source){"no keys", ""}, &error),
            "%s", error.message);
    ck_assert_msg(play.attempt.status != ATTEMPT_WON, "%s is won with no key", name);
    mission_play_close(&play);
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
    check_doing_nothing(&mission, name);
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

TEST(the_missions_about_planning_give_one_star_for_going_to_the_nearest_fuel)
{
    const char *const files[] = {MISSIONS "/21-errands.mission",
                                 MISSIONS "/22-photo-finish.mission"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        Buffer text = {0};
        Mission mission;
        MissionPlay play;
        Error error;
        REQUIRE(file_read(files[i], &text, &error) &&
                    mission_read(&mission, file_source(files[i], &text), &error) &&
                    mission_play_start(&play, &mission, &error),
                "%s", error.message);
        for (int tick = 0; tick < 120 * TICKS_PER_SECOND; tick++) {
            if (!play.session.seats[0].target_active)
                mission_play_tap(&play, STEERING_TARGET);
            mission_play_wait(&play, 1);
        }
        ck_assert_msg(stars_count(play.attempt.stars) == 1, "%s", files[i]);
        mission_play_close(&play);
        buffer_free(&text);
    }
}
