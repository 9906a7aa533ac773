/* Every version of every format opens, as written and as an editor may leave it. */
#include "games/asteroids/state.h"
#include "games/bounce/level.h"
#include "games/duel/ace/ace.h"
#include "games/duel/arena.h"
#include "games/mission.h"
#include "store/config.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save.h"
#include "store/scores.h"
#include "store/theme.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

/* With a byte-order mark, CRLF, capitals, tabs and decimal commas if it is `edited`. */
static Source fixture(const char *stem, const char *extension, bool edited)
{
    static Buffer text;
    char path[FILE_PATH_SIZE];
    utf8_format(path, sizeof path, "%s%s%s", FIXTURES, stem, extension);
    buffer_clear(&text);
    buffer_put(&text, edited ? "\xef\xbb\xbf" : "");
    bool keyword = true;
    for (const char *c = test_read_file(path); *c; c++) {
        keyword = *c == '\n' || (keyword && *c != ' ');
        if (edited && (*c == '\n' || *c == ' '))
            buffer_put(&text, *c == ' ' ? "\t" : "\r\n");
        else if (edited && *c == '.' && isdigit((unsigned char)c[1]))
            buffer_put(&text, ",");
        else
            buffer_printf(&text, "%c", edited && keyword ? toupper((unsigned char)*c) : *c);
    }
    return file_source(stem, &text);
}

TEST(each_replay_plays_to_the_state_in_its_save)
{
    static const char *const stems[] = {"v1-duel", "v1-asteroids", "v1-bounce"};
    static Replay replay;
    for (int i = 0; i < 2 * COUNT_OF(stems); i++) {
        Session session;
        Error error;
        MUST(save_read(&session, fixture(stems[i / 2], ".save", i % 2), &error));
        MUST(replay_open(&replay, fixture(stems[i / 2], ".replay", i % 2), &error));
        MUST(replay_check(&replay, &error));
        ck_assert(replay.tick == 60 && session.game == replay.session.game);
        ck_assert(session_hash(&session) == session_hash(&replay.session));
        replay_close(&replay);
        session_close(&session);
    }
}

/* The paths of the fixtures that match a shell pattern, of which there must be some. */
static glob_t find_fixtures(const char *pattern)
{
    glob_t found;
    ck_assert_int_eq(chdir(FIXTURES), 0);
    REQUIRE(glob(pattern, 0, NULL, &found) == 0, "no fixture is named %s", pattern);
    return found;
}

TEST(every_replay_checks)
{
    glob_t replays = find_fixtures("*.replay");
    for (size_t i = 0; i < replays.gl_pathc; i++) {
        char arguments[FILE_PATH_SIZE];
        utf8_format(arguments, sizeof arguments, "replay --check %s", replays.gl_pathv[i]);
        const Run run = program_run(arguments);
        REQUIRE(run.status == 0, "%s", run.err);
    }
    globfree(&replays);
}

/* Opens NAME-TICK.save, and NAME.replay at that tick. */
static void open_midway(const char *save, Session *session, Replay *replay)
{
    char stem[FILE_PATH_SIZE];
    Error error;
    const char *dash = strrchr(save, '-');
    const long tick = strtol(dash + 1, NULL, 10);
    utf8_format(stem, sizeof stem, "%.*s", (int)(dash - save), save);
    MUST(save_load(session, save, &error));
    MUST(replay_open(replay, fixture(stem, ".replay", false), &error));
    replay_seek(replay, tick);
    ck_assert_int_eq(replay->tick, tick);
}

TEST(a_save_from_the_middle_holds_the_state_of_that_tick_and_plays_on)
{
    static Replay replay;
    glob_t saves = find_fixtures("*-[0-9]*.save");
    for (size_t i = 0; i < saves.gl_pathc; i++) {
        Session session;
        Rng keys = {i};
        open_midway(saves.gl_pathv[i], &session, &replay);
        REQUIRE(session_hash(&session) == session_hash(&replay.session), "%s differs",
                saves.gl_pathv[i]);
        for (int tick = 0; tick < 100; tick++)
            sample_step(&session, &keys);
        REQUIRE(session_hash(&session) != session_hash(&replay.session), "%s stands still",
                saves.gl_pathv[i]);
        replay_close(&replay);
        session_close(&session);
    }
    globfree(&saves);
}

TEST(classic_and_idle_fly_on_from_a_save_as_they_were_recorded)
{
    static Replay replay;
    Session session;
    Error error;
    ck_assert_int_eq(chdir(FIXTURES), 0);
    open_midway("v1-duel-nearest-400.save", &session, &replay);
    while (replay_step(&replay)) {
        MUST(session_tick(&session, &error) == TICK_DONE);
        REQUIRE(session_hash(&session) == session_hash(&replay.session), "tick %ld", replay.tick);
    }
    ck_assert(replay.ended && session_over(&session));
    replay_close(&replay);
    session_close(&session);
}

TEST(match_and_arena_print_what_they_were_released_with)
{
    char *transcript = strdup(test_read_file(FIXTURES "v1-output.txt"));
    int commands = 0;
    for (char *rest = transcript; *rest; commands++) {
        Buffer command = {0};
        const char *arguments = strsep(&rest, "\n") + strlen("$ ");
        const size_t length = strcspn(rest, "$");
        buffer_printf(&command, "cd '%s' && \"$SPACEBALLS\" %s", FIXTURES, arguments);
        const Run run = program_shell(command.data);
        REQUIRE(run.status == 0 && strlen(run.out) == length && !strncmp(run.out, rest, length),
                "`%s` now prints:\n%.1500s%s", arguments, run.out, run.err);
        rest += length;
        buffer_free(&command);
    }
    ck_assert_int_gt(commands, 0);
    free(transcript);
}

TEST(a_save_brings_back_the_route_that_ace_had_planned)
{
    Session session;
    Error error;
    MUST(save_read(&session, fixture("v1-duel-ace", ".save", false), &error));
    ck_assert_ptr_eq(session.seats[1].pilot.builtin, &DUEL_ACE);
    ck_assert_int_eq(((const Ace *)session.seats[1].memory)->route.count, 5);
    session_close(&session);
}

TEST(the_tutorials_file_reads_the_same_when_edited)
{
    Session sessions[2];
    Error error;
    for (int edited = 0; edited < 2; edited++)
        MUST(save_read(&sessions[edited], fixture("tutorial", ".txt", edited), &error));
    ck_assert(sample_hash(&sessions[0]) == sample_hash(&sessions[1]));
    session_close(&sessions[0]);
    session_close(&sessions[1]);
}

TEST(the_tutorials_file_gets_the_newest_classic_rules)
{
    Session session;
    Error error;
    MUST(save_read(&session, fixture("tutorial", ".txt", false), &error));
    ck_assert_int_eq(session.revision, game_revision(session.game, RULES_CLASSIC));
    ck_assert_int_eq(((const Asteroids *)session.state)->revision, session.revision);
    session_close(&session);
}

TEST(the_arena_and_the_level_open)
{
    for (int edited = 0; edited < 2; edited++) {
        Arena arena;
        LevelFile file;
        Error error;
        MUST(arena_read(&arena, fixture("v1", ".arena", edited), &error));
        ck_assert(arena.fuel_count == 2 && arena.mine_count == 1 && arena.vanish == VANISH_NEAREST);
        ASSERT_VEC(arena.fuel[1], 0.25, 0.75, 0);
        MUST(level_read(&file, fixture("v1", ".level", edited), &error));
        const Physics physics = file.level.physics;
        ck_assert(physics.gravity == 2.5 && physics.restitution == 0.5 && physics.friction == 0.25);
        ck_assert(file.level.par == 2 && file.level.mine_count == 1 && file.solution_count == 1);
        ASSERT_VEC(file.level.start, 0.25, 0.5, 0);
    }
}

TEST(an_arena_with_head_starts_and_a_mission_open)
{
    for (int edited = 0; edited < 2; edited++) {
        Arena arena;
        Mission mission;
        Error error;
        MUST(arena_read(&arena, fixture("v2", ".arena", edited), &error));
        ck_assert(arena.starts[BLUE].fuel == 2 && arena.starts[RED].body.vel.x == 0.05);
        ASSERT_VEC(arena_start(&arena, BLUE).pos, 0.8, 0.25, 0);
        MUST(mission_read(&mission, fixture("v1", ".mission", edited), &error));
        ck_assert_str_eq(mission.title, "Smash and grab");
        ck_assert(mission.unguarded && mission.limit.count == 2 && mission.step_count == 1);
        ck_assert(mission.goals[1].conditions[0].bound == 6.5 && mission.setup.seed == 7);
        ck_assert(!mission.by_hand && mission.ration == 0);
        MUST(mission_read(&mission, fixture("v2", ".mission", edited), &error));
        ck_assert(mission.ration == 1 && mission.limit.conditions[0].bound == 12.5);
    }
}

static const char *values_of(const Settings *settings)
{
    static char values[ERROR_SIZE];
    values[0] = '\0';
    for (int i = 0; i <= SETTING_LAYOUT; i++) {
        char value[SCHEMA_TEXT_SIZE];
        settings_value_name(settings, (Setting)i, value, sizeof value);
        utf8_append(values, sizeof values, "%s ", value);
    }
    return values;
}

TEST(the_settings_open)
{
    for (int edited = 0; edited < 2; edited++) {
        Settings settings;
        Error error;
        MUST(config_read(&settings, fixture("v1", ".config", edited), NULL, &error));
        ck_assert_str_eq(
            values_of(&settings),
            "default auto auto on off ascii auto off off off on on 12 off off off classic dvorak ");
        ck_assert_int_eq(
            keymap_action(&settings.keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, '0', KEY_NONE),
            COMMON_PAUSE);
        MUST(config_read(&settings, fixture("v2", ".config", edited), NULL, &error));
        ck_assert_str_eq(
            values_of(&settings),
            "my own lean 256 off on auto auto on on on on on 30 2000 on on rookie qwerty ");
        MUST(config_read(&settings, fixture("v3", ".config", edited), NULL, &error));
        ck_assert_str_eq(
            values_of(&settings),
            "default auto auto on off auto sextants on on on off off 30 off on on rookie qwerty ");
        ck_assert(!settings.values[SETTING_FREE_TARGET]);
        MUST(config_read(&settings, fixture("v4", ".config", edited), NULL, &error));
        ck_assert(settings.values[SETTING_FREE_TARGET]);
    }
}

TEST(the_theme_opens)
{
    for (int edited = 0; edited < 2; edited++) {
        Theme theme;
        Error error;
        MUST(theme_read(&theme, fixture("v1", ".theme", edited), &error));
        const RoleColors *red = &theme.roles[ROLE_RED];
        ck_assert(theme.background == 0x102030 && theme.nebulae[1] == 0x00005f);
        ck_assert(red->painted == 0xff0000 && red->own == 0xc00000 && red->basic == 3);
        ck_assert_uint_eq(theme.roles[ROLE_MINE].shades[1], 0xeeeeee);
    }
}

TEST(the_scores_open)
{
    for (int i = 0; i < 4; i++) {
        Scores *scores = calloc(1, sizeof *scores);
        Error error;
        ck_assert_ptr_nonnull(scores);
        MUST(scores_read(scores, fixture(i < 2 ? "v1" : "v2", ".scores", i % 2), &error));
        ck_assert(scores->score_count == 3 && scores->scores[0].value == 4200);
        ck_assert_str_eq(scores->damage.message, "");
        ck_assert_str_eq(scores->scores[2].board, "my hill-0badcafe");
        ck_assert(scores->records[0].guard && scores->records[0].lost == 2);
        ck_assert(scores->records[0].revision == 1 && scores->scores[0].revision == 1);
        free(scores);
    }
}

TEST(the_scores_of_version_3_say_how_each_was_flown)
{
    for (int edited = 0; edited < 2; edited++) {
        Scores *scores = calloc(1, sizeof *scores);
        Error error;
        ck_assert_ptr_nonnull(scores);
        MUST(scores_read(scores, fixture("v3", ".scores", edited), &error));
        ck_assert(scores->score_count == 3 && scores->records[1].series_won == 1);
        ck_assert_str_eq(scores->damage.message, "");
        ck_assert(scores->scores[1].target_use == TARGET_USED);
        ck_assert(!scores_same_board(&scores->scores[0], &scores->scores[1]));
        free(scores);
    }
}

TEST(the_scores_of_version_4_have_times_and_receipts)
{
    static Scores scores;
    Error error;
    MUST(scores_read(&scores, fixture("v4", ".scores", false), &error));
    ck_assert_str_eq(scores.damage.message, "");
    ck_assert(scores.score_count == 2 && scores.scores[0].ticks == 850);
    ck_assert(scores.receipts[0].queue_id == 11400714819323198485U &&
              scores.receipts[0].games == 3);
}

TEST(the_scores_of_version_5_have_details)
{
    static Scores scores;
    Error error;
    MUST(scores_read(&scores, fixture("v5", ".scores", false), &error));
    ck_assert_str_eq(scores.damage.message, "");
    ck_assert_str_eq(scores.scores[0].detail, "");
    ck_assert_str_eq(scores.scores[1].detail, "wren, level 1, won");
    ck_assert_int_eq(scores_board_day(scores.scores[2].board), 20270101);
}

TEST(every_reader_refuses_endless_and_oversized_input)
{
    static const char *const readers[] = {"resume", "replay --check", "duel --arena",
                                          "bounce --level", "--config"};
    static const char *const inputs[][3] = {
        {"", "/dev/zero", "/dev/zero:1: found a zero byte"},
        {"yes '#' |", "/dev/stdin", "/dev/stdin: the file is too large"},
        {"truncate -s 65M huge;", "huge", "huge: the file is too large"},
        {"printf %5000s x >wide;", "wide", "wide:1: the line is too long"},
    };
    for (int i = 0; i < COUNT_OF(readers) * COUNT_OF(inputs); i++) {
        const char *const *input = inputs[i % COUNT_OF(inputs)];
        char command[ERROR_SIZE];
        utf8_format(command, sizeof command, "%s \"$SPACEBALLS\" %s %s", input[0],
                    readers[i / COUNT_OF(inputs)], input[1]);
        const Run run = program_shell(command);
        ck_assert_int_eq(run.status, 1);
        ASSERT_CONTAINS(run.err, input[2]);
    }
    const Run run = program_shell("mkdir -p state/spaceballs && ln -s /dev/zero "
                                  "state/spaceballs/scores && \"$SPACEBALLS\" scores");
    ASSERT_CONTAINS(run.err, "scores:1: found a zero byte");
}
