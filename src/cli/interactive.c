#include "cli/interactive.h"

#include "cli/game_options.h"
#include "cli/headless.h"
#include "games/registry.h"
#include "store/config.h"
#include "store/save.h"
#include "store/save_folder.h"
#include "text/choice.h"
#include "ui/loop.h"
#include "ui/screens/host.h"
#include "ui/screens/joining.h"
#include "ui/screens/menu.h"
#include "ui/screens/play.h"
#include "ui/screens/replay_viewer.h"
#include "ui/terminal/tty.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KIOSK_IDLE_SECONDS = 180 };

/* Makes the screen that the program begins with. */
typedef Screen (*Opener)(App *app, const Arguments *arguments, Error *error);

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

static bool run(Opener open, const Arguments *arguments, Error *error)
{
    ScreenStack *stack = calloc(1, sizeof *stack);
    if (!stack)
        return error_system(error, "cannot start");
    App *app = &stack->app;
    app_init(app);
    const bool done = configure(app, arguments, error) &&
                      stack_push(stack, open(app, arguments, error)) && loop_run(stack, error);
    stack_close(stack);
    fputs(buffer_text(&app->exit_messages), stderr);
    buffer_free(&app->exit_messages);
    free(stack);
    return done;
}

/* Loads the save of that name or, for "latest", the newest automatic one, whose path then goes to
 * `latest` and the options' `origin`. */
static bool load_save(const App *app, const char *name, char latest[FILE_PATH_SIZE],
                      PlayOptions *options, Session *session, Error *error)
{
    Listing saves;
    if (strcmp(name, "latest") != 0)
        return save_load(session, name, error);
    save_folder_list(&app->paths, &FOLDER_SAVES, &saves);
    if (saves.count == 0)
        return error_set(error, "there is no saved game; quitting one in the middle saves it");
    save_folder_item_path(&saves, 0, latest);
    options->origin = latest;
    return save_load(session, latest, error);
}

/* The openers check for a terminal before they make a game's screen, whose closing would save a
 * game that never began. */
static Screen open_game(App *app, const Arguments *arguments, Error *error)
{
    const PlayOptions options = {.record = arguments->text[OPTION_RECORD]};
    const Game *game = registry_find(arguments->command);
    Session session;
    if (game_options_start(&session, game, arguments, &app->settings, error) && tty_check(error))
        return play_screen(app, &session, options, error);
    session_close(&session);
    return (Screen){0};
}

static Screen open_save(App *app, const Arguments *arguments, Error *error)
{
    const char *name = arguments->word_count > 0 ? arguments->words[0] : "latest";
    PlayOptions options = {.paused = true, .record = arguments->text[OPTION_RECORD]};
    char latest[FILE_PATH_SIZE];
    Session session = {0};
    if (load_save(app, name, latest, &options, &session, error) &&
        game_options_reseat(&session, arguments, &app->settings, error) && tty_check(error))
        return play_screen(app, &session, options, error);
    session_close(&session);
    return (Screen){0};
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

static Screen open_host(App *app, const Arguments *arguments, Error *error)
{
    const char *from = arguments->text[OPTION_FROM];
    PlayOptions options = {.record = arguments->text[OPTION_RECORD]};
    char latest[FILE_PATH_SIZE];
    Session session = {0};
    if (check_hosting(arguments, error) &&
        (from ? load_save(app, from, latest, &options, &session, error)
              : game_options_start(&session, registry_default(), arguments, &app->settings,
                                   error)) &&
        tty_check(error))
        return host_screen(app, &session, options, error);
    session_close(&session);
    return (Screen){0};
}

static Screen open_guest(App *app, const Arguments *arguments, Error *error)
{
    char *typed = arguments->word_count > 0 ? arguments->words[0] : NULL;
    JoinCode code;
    if (typed && !join_code_parse(&code, typed, error))
        return (Screen){0};
    if (typed) /* other accounts can read our arguments */
        memset(typed, '*', strlen(typed));
    return tty_check(error) ? joining_screen(app, typed ? &code : NULL, false, error) : (Screen){0};
}

static Screen open_replay(App *app, const Arguments *arguments, Error *error)
{
    return replay_viewer_screen(app, arguments->words[0], error);
}

static Screen open_menu(App *app, const Arguments *arguments, Error *error)
{
    (void)arguments;
    return menu_screen(app, error);
}

bool interactive_menu(const Arguments *arguments, Error *error)
{
    return run(open_menu, arguments, error);
}

bool interactive_game(const Arguments *arguments, Error *error)
{
    return run(open_game, arguments, error);
}

bool interactive_resume(const Arguments *arguments, Error *error)
{
    return run(open_save, arguments, error);
}

bool interactive_replay(const Arguments *arguments, Error *error)
{
    if (arguments->text[OPTION_CHECK])
        return headless_check_replay(arguments->words[0], error);
    return run(open_replay, arguments, error);
}

bool interactive_host(const Arguments *arguments, Error *error)
{
    return run(open_host, arguments, error);
}

bool interactive_join(const Arguments *arguments, Error *error)
{
    return run(open_guest, arguments, error);
}
