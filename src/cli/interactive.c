#include "cli/interactive.h"

#include "cli/game_options.h"
#include "cli/headless.h"
#include "games/duel/duel.h"
#include "store/config.h"
#include "store/save.h"
#include "text/choice.h"
#include "ui/loop.h"
#include "ui/screens/guest.h"
#include "ui/screens/host.h"
#include "ui/screens/menu.h"
#include "ui/screens/play.h"
#include "ui/screens/replay_viewer.h"
#include "ui/terminal/tty.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KIOSK_IDLE_SECONDS = 180 };

/* Puts the first screen on the app. */
typedef bool (*Opener)(App *app, const char *name, const Arguments *arguments, Error *error);

static void apply_flags(Settings *settings, const Arguments *arguments)
{
    const char *no_color = getenv("NO_COLOR");
    int *values = settings->values;
    if (arguments->text[OPTION_ASCII])
        values[SETTING_DISPLAY] = DISPLAY_ASCII;
    if (arguments->text[OPTION_NO_COLOR] || (no_color && *no_color))
        values[SETTING_COLOR] = false;
    if (arguments->text[OPTION_NO_MOUSE])
        values[SETTING_MOUSE] = false;
    if (arguments->text[OPTION_LEGACY_KEYS])
        values[SETTING_HOLDS] = false;
    values[SETTING_FPS] = options_int(arguments, OPTION_FPS, values[SETTING_FPS]);
    values[SETTING_GUARD] = options_int(arguments, OPTION_GUARD, values[SETTING_GUARD]);
}

static bool configure(App *app, const Arguments *arguments, Error *error)
{
    const char *config = arguments->text[OPTION_CONFIG];
    Paths *paths = &app->paths;
    app->kiosk = arguments->text[OPTION_KIOSK] != NULL;
    /* A kiosk's visitors share an account, so it keeps nothing, and only reads --config. */
    if (app->kiosk)
        app->idle_seconds = options_int(arguments, OPTION_IDLE, KIOSK_IDLE_SECONDS);
    else
        paths_find(paths);
    if ((config && !file_path(paths->config, error, "%s", config)) ||
        !config_load(&app->settings, paths->config, config != NULL, error))
        return false;
    apply_flags(&app->settings, arguments);
    app->newcomer = !file_exists(paths->state);
    return true;
}

static bool run(Opener open, const Subcommand *command, const Arguments *arguments, Error *error)
{
    App *app = malloc(sizeof *app);
    if (!app)
        return error_system(error, "cannot start");
    app_init(app);
    const bool done = configure(app, arguments, error) &&
                      open(app, command->name, arguments, error) && loop_run(app, error);
    app_close(app);
    fputs(buffer_text(&app->exit_messages), stderr);
    buffer_free(&app->exit_messages);
    free(app);
    return done;
}

/* With no terminal the game never begins, so it must leave no save behind. */
static bool play(App *app, Session *session, PlayOptions options, Error *error)
{
    const bool opened = tty_check(error) && play_open(app, session, options, error);
    session_close(session);
    return opened;
}

static bool open_game(App *app, const char *name, const Arguments *arguments, Error *error)
{
    Session session;
    return launch_new(app, game_find(name), arguments, &session, error) &&
           play(app, &session, (PlayOptions){.record = arguments->text[OPTION_RECORD]}, error);
}

static bool open_save(App *app, const char *name, const Arguments *arguments, Error *error)
{
    PlayOptions options = {.paused = true, .record = arguments->text[OPTION_RECORD]};
    char latest[FILE_PATH_SIZE];
    Session session;
    (void)name;
    if (arguments->word_count == 0 || strcmp(arguments->words[0], "latest") == 0)
        options.origin = latest;
    if (options.origin && !launch_latest_save(app, latest, error))
        return false;
    const bool opened = save_load(&session, options.origin ? latest : arguments->words[0], error) &&
                        launch_reseat(app, &session, arguments, error) &&
                        play(app, &session, options, error);
    session_close(&session);
    return opened;
}

static bool check_hosting(const Arguments *arguments, Error *error)
{
    static const OptionId settled[] = {OPTION_SEED, OPTION_ARENA, OPTION_ROUNDS, OPTION_RED,
                                       OPTION_BLUE};
    for (int i = 0; i < COUNT_OF(settled); i++) {
        const char *value = arguments->text[settled[i]];
        const bool seat = settled[i] == OPTION_RED || settled[i] == OPTION_BLUE;
        if (value && arguments->text[OPTION_FROM])
            return error_usage(error, "--%s does not go with --from; the save settles it",
                               OPTIONS[settled[i]].name);
        if (value && seat && !choice_same(value, PILOT_PERSON_NAME))
            return error_usage(error,
                               "--%s is `%s`; a hosted duel is between people, so expected `you`",
                               OPTIONS[settled[i]].name, value);
    }
    return true;
}

static bool open_host(App *app, const char *name, const Arguments *arguments, Error *error)
{
    const char *from = arguments->text[OPTION_FROM];
    PlayOptions options = {.record = arguments->text[OPTION_RECORD]};
    char latest[FILE_PATH_SIZE];
    Session session = {0};
    (void)name;
    if (from && strcmp(from, "latest") == 0)
        from = options.origin = latest;
    const bool opened = check_hosting(arguments, error) &&
                        (!options.origin || launch_latest_save(app, latest, error)) &&
                        (from ? save_load(&session, from, error)
                              : launch_new(app, &DUEL_GAME, arguments, &session, error)) &&
                        tty_check(error) && hosting_open(app, &session, options, error);
    session_close(&session);
    return opened;
}

static bool open_guest(App *app, const char *name, const Arguments *arguments, Error *error)
{
    char *typed = arguments->word_count > 0 ? arguments->words[0] : NULL;
    JoinCode code;
    Guest guest;
    (void)name;
    if (typed && !join_code_parse(&code, typed, error))
        return false;
    if (typed) /* other accounts can read our arguments */
        memset(typed, '*', strlen(typed));
    if (!tty_check(error) || !guest_join(&guest, typed ? &code : NULL, app_person(app), error))
        return false;
    visiting_open(app, &guest);
    return true;
}

static bool open_replay(App *app, const char *name, const Arguments *arguments, Error *error)
{
    (void)name;
    return viewer_open(app, arguments->words[0], error);
}

static bool open_menu(App *app, const char *name, const Arguments *arguments, Error *error)
{
    (void)name, (void)arguments, (void)error;
    menu_open(app);
    return true;
}

bool interactive_menu(const Subcommand *command, const Arguments *arguments, Error *error)
{
    return run(open_menu, command, arguments, error);
}

bool interactive_game(const Subcommand *command, const Arguments *arguments, Error *error)
{
    return run(open_game, command, arguments, error);
}

bool interactive_resume(const Subcommand *command, const Arguments *arguments, Error *error)
{
    return run(open_save, command, arguments, error);
}

bool interactive_replay(const Subcommand *command, const Arguments *arguments, Error *error)
{
    if (arguments->text[OPTION_CHECK])
        return headless_check_replay(arguments->words[0], error);
    return run(open_replay, command, arguments, error);
}

bool interactive_host(const Subcommand *command, const Arguments *arguments, Error *error)
{
    return run(open_host, command, arguments, error);
}

bool interactive_join(const Subcommand *command, const Arguments *arguments, Error *error)
{
    return run(open_guest, command, arguments, error);
}
