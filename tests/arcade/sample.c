#include "arcade/sample.h"

#include "games/assets.h"
#include "games/bounce/bounce.h"
#include "os/clock.h"
#include "os/signals.h"
#include "store/replay.h"
#include "support/program.h"
#include "text/utf8.h"
#include "ui/arcade/account.h"
#include "ui/screens/menu.h"

#include <stdlib.h>

enum { TEXT_SIZE = 128, MAX_ENTRIES = 200, AIM_TAPS = 3, POWER_TAPS = 4, TAP_TICKS = 50 };

static Database database;
static Error fault;
static bool guests_allowed;

void sample_require_arcade(void)
{
    if (!database_available(&fault))
        SKIP("this build has no SQLite");
}

void sample_arcade(void)
{
    Error error;
    sample_require_arcade();
    program_set_environment();
    signals_ignore_write_errors();
    test_disk_is_local = true;
    unsetenv("SSH_CONNECTION");
    MUST(arcade_folder_enter(".", ENTER_TO_VISIT, &error));
}

Database *sample_begin(DatabaseUse use)
{
    REQUIRE(tables_open(&database, use, &fault), "%s", fault.message);
    return &database;
}

void sample_commit(void)
{
    REQUIRE(database_close(&database), "%s", fault.message);
}

const char *sample_refusal(void)
{
    ck_assert(!database_close(&database));
    return fault.message;
}

int64_t sample_sql(const char *sql)
{
    const int64_t value = database_run(sample_begin(DATABASE_WRITE), (Statement){sql});
    sample_commit();
    return value;
}

int64_t sample_player(const char *name)
{
    char key[TEXT_SIZE];
    utf8_format(key, sizeof key, "key %s", name);
    const int64_t id = players_register(sample_begin(DATABASE_WRITE), key, name).id;
    sample_commit();
    return id;
}

ArcadePlayer sample_find(const char *name)
{
    const ArcadePlayer player = players_with_name(sample_begin(DATABASE_READ), name);
    sample_commit();
    return player;
}

static void step(Session *session, Recorder *recorder)
{
    Error error;
    MUST(session_tick(session, &error) == TICK_DONE && recorder_step(recorder, session, &error));
}

static void tap(Session *session, Recorder *recorder, const char *name, int times)
{
    int action = 0;
    while (strcmp(BOUNCE_GAME.controls->actions[action].name, name) != 0)
        action++;
    for (int i = 0; i < times; i++) {
        session_input(session, 0, (Input){INPUT_TAP, action});
        for (int tick = 0;
             !session_over(session) && (tick < TAP_TICKS || !session_resting(session)); tick++)
            step(session, recorder);
    }
}

Source sample_bounce(int throws)
{
    return sample_bounce_on(assets_at(BOUNCE_GAME.maps->folder, 0), throws);
}

const char *sample_level(int number)
{
    static char text[TEXT_SIZE];
    snprintf(
        text, sizeof text,
        "par 2\nrestitution 0.6\nfuel 0.24 0.33\nfuel 0.38 0.51\nmine 0.9 0.5%d\nsolution 69 58\n",
        number);
    return text;
}

Source sample_bounce_on(const Source *level, int throws)
{
    static Buffer text;
    static Recorder recorder;
    const Setup setup = {&BOUNCE_GAME, .map = level};
    Session session;
    Error error;
    MUST(session_start(&session, &setup, &error) &&
         recorder_start(&recorder, "sample.replay", &session, &error));
    tap(&session, &recorder, "left", 10); /* straight up, so that it lands where it was */
    tap(&session, &recorder, "throw", throws - 1);
    tap(&session, &recorder, "right", 10 - AIM_TAPS);
    tap(&session, &recorder, "harder", POWER_TAPS);
    tap(&session, &recorder, "throw", 1);
    ck_assert(session_over(&session));
    buffer_clear(&text);
    MUST(recorder_copy(&recorder, &session, &text, &error));
    recorder_abandon(&recorder);
    session_close(&session);
    return file_source("sample", &text);
}

Board sample_bounce_board(void)
{
    return board_named(BOARD_SCORE, &BOUNCE_GAME, "lob");
}

int sample_enter(int64_t player, int throws)
{
    Error error;
    int rank = -1;
    MUST(results_enter(&(BoardResult){sample_bounce_board(), player}, sample_bounce(throws),
                       &LIMITS_DEFAULT, &rank, &error));
    return rank;
}

const char *sample_standings(Board board)
{
    static char text[MAX_ENTRIES * PLAYER_NAME_SIZE];
    static Entry entries[MAX_ENTRIES];
    sample_begin(DATABASE_READ);
    const int count =
        boards_read_top(&database, boards_find(&database, &board), entries, MAX_ENTRIES);
    sample_commit();
    text[0] = '\0';
    for (int i = 0; i < count; i++)
        utf8_append(text, sizeof text, "%s%s %d", i ? ", " : "", entries[i].name, entries[i].score);
    return text;
}

int sample_assert_sound(void)
{
    static Replay replay;
    int count = 0;
    Error error;
    ck_assert_int_eq(
        sample_sql("SELECT count(*) FROM pragma_integrity_check WHERE integrity_check = 'ok'"), 1);
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM pragma_foreign_key_check"), 0);
    Rows rows = database_select(sample_begin(DATABASE_READ),
                                SQL("SELECT text FROM entries LEFT JOIN replays ON entry = id"));
    for (; rows_next(&rows); count++) {
        const char *text = rows_text(&rows, 0);
        MUST(replay_open(&replay, (Source){"entry", text, strlen(text)}, &error) &&
             replay_check(&replay, &error));
        replay_close(&replay);
    }
    sample_commit();
    return count;
}

void sample_allow_guests(void)
{
    guests_allowed = true;
}

void sample_come_from(const char *address)
{
    char connection[TEXT_SIZE];
    utf8_format(connection, sizeof connection, "%s 50000 192.0.2.1 22", address);
    setenv("SSH_CONNECTION", connection, true);
}

ScreenStack *sample_try_visit(const char *name, Error *error)
{
    ScreenStack *stack = console_open(80, 24);
    App *app = &stack->app;
    char path[TEXT_SIZE];
    char line[TEXT_SIZE];
    Limits limits;
    utf8_format(path, sizeof path, "auth-%s", name ? name : "");
    utf8_format(line, sizeof line, name ? "publickey key %s" : "keyboard-interactive/pam", name);
    test_write_file(path, line);
    setenv("SSH_USER_AUTH", path, true);
    app_become_kiosk(app, 0);
    limits_load_and_remember(&limits, error);
    if (!arcade_enter(app, &limits, guests_allowed, error)) {
        console_close(stack);
        return NULL;
    }
    ck_assert(stack_push(stack, name && !app->arcade->visit.player.id ? welcome_screen(app, error)
                                                                      : menu_screen(app, error)));
    stack_push(stack, arrival_screen(app));
    stack_advance(stack, app->now);
    return stack;
}

ScreenStack *sample_visit(const char *name)
{
    Error error;
    ScreenStack *stack = sample_try_visit(name, &error);
    MUST(stack);
    return stack;
}

void sample_await(ScreenStack *stack, const char *text)
{
    console_await_jobs(stack);
    for (const double start = clock_now(); !strstr(console_text(stack), text);) {
        REQUIRE(program_keep_waiting(start), "no `%s` in:\n%s", text, console_text(stack));
        console_wait(stack, 0.03);
        console_await_jobs(stack);
    }
}

void sample_aim_bounce(ScreenStack *stack)
{
    console_choose(stack, "Bounce");
    sample_aim(stack);
}

void sample_aim(ScreenStack *stack)
{
    for (int i = 0; i < AIM_TAPS + POWER_TAPS; i++) {
        console_keys(stack, i < AIM_TAPS ? "left" : "up");
        console_wait(stack, TAP_TICKS * TICK_SECONDS);
    }
}

const char *sample_succeed(const char *arguments)
{
    const Run run = program_run(arguments);
    REQUIRE(run.status == 0 && !run.err[0], "%s: %s", arguments, run.err);
    return run.out;
}

void sample_assert_fails(const char *arguments, int status, const char *message)
{
    const Run run = program_run(arguments);
    ASSERT_CONTAINS(run.err, message);
    ck_assert_int_eq(run.status, status);
}

void sample_type(ScreenStack *stack, const char *text)
{
    for (; *text; text++)
        stack_event(stack, &(Event){EVENT_TAP, key_of_character((Key)*text),
                                    .capital = *text < 'a' && *text >= 'A'});
    console_keys(stack, "enter");
}
