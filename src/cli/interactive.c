#include "cli/interactive.h"

#include "cli/achievements.h"
#include "cli/game_options.h"
#include "cli/headless.h"
#include "cli/screen_options.h"
#include "games/assets.h"
#include "games/registry.h"
#include "store/save.h"
#include "store/save_folder.h"
#include "text/choice.h"
#include "text/utf8.h"
#include "ui/loop.h"
#include "ui/screens/campaign_map.h"
#include "ui/screens/daily.h"
#include "ui/screens/host.h"
#include "ui/screens/joining.h"
#include "ui/screens/menu.h"
#include "ui/screens/mission.h"
#include "ui/screens/play.h"
#include "ui/screens/replay_viewer.h"
#include "ui/screens/saved_games.h"
#include "ui/terminal/tty.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char path[FILE_PATH_SIZE]; /* empty if none was asked for */
    SavedFile file;
    bool newest; /* of all games' saves */
} LatestSave;

/* Makes the screen that the program begins with. */
typedef Screen (*Opener)(App *app, const Arguments *arguments, Error *error);

static bool run(Opener open, const Arguments *arguments, Error *error)
{
    ScreenStack *stack = calloc(1, sizeof *stack);
    if (!stack)
        return error_system(error, "cannot start");
    App *app = &stack->app;
    app_init(app);
    const bool done = screen_options_apply(app, arguments, error) &&
                      stack_push(stack, open(app, arguments, error)) && loop_run(stack, error);
    stack_close(stack);
    app_finish(app);
    fputs(buffer_text(&app->exit_messages), stderr);
    buffer_free(&app->exit_messages);
    free(stack);
    return done;
}

/* The newest automatic save, of that game or, with NULL, of any. */
static bool find_latest(const App *app, const Game *game, LatestSave *latest, Error *error)
{
    Listing saves;
    save_folder_list(&app->paths, &FOLDER_SAVES, &saves);
    for (int i = 0; i < saves.count; i++) {
        save_folder_item_path(&saves, i, latest->path);
        latest->file = saves.items[i];
        latest->newest = i == 0;
        if (!game || !save_is_of_another_game(latest->path, game))
            return true;
    }
    return error_set(error, "there is no saved %s; quitting one in the middle saves it",
                     saves.count > 0 && game ? game->name : "game");
}

/* Loads the save of that name or, for "latest", the one that find_latest() gives. */
static bool load_save(const App *app, const char *name, const Game *game, LatestSave *latest,
                      Session *session, Error *error)
{
    if (strcmp(name, "latest") != 0)
        return save_load(session, name, error);
    return find_latest(app, game, latest, error) && save_load(session, latest->path, error);
}

static bool start_game(const App *app, const Game *game, const Arguments *arguments,
                       Session *session, Error *error)
{
    Warnings warnings = {0};
    const bool started =
        game_options_start(session, game, arguments, &app->settings, &warnings, error);
    headless_warn(&warnings);
    return started;
}

/* The openers check for a terminal before they make a game's screen, which starts a replay. */
static Screen open_game(App *app, const Arguments *arguments, Error *error)
{
    const PlayOptions options = {.record = arguments->text[OPTION_RECORD]};
    const Game *game = registry_find(arguments->command);
    Session session;
    if (start_game(app, game, arguments, &session, error) && tty_check(error))
        return play_screen(app, &session, options, error);
    session_close(&session);
    return (Screen){0};
}

static Screen open_save(App *app, const Arguments *arguments, Error *error)
{
    const char *name = arguments->word_count > 0 ? arguments->words[0] : "latest";
    LatestSave latest = {0};
    const PlayOptions options = {true, arguments->text[OPTION_RECORD], latest.path};
    Session session = {0};
    if (load_save(app, name, NULL, &latest, &session, error) &&
        game_options_reseat(&session, arguments, &app->settings, error) && tty_check(error))
        return play_screen(app, &session, options, error);
    session_close(&session);
    return (Screen){0};
}

static bool check_hosting(const Arguments *arguments, Error *error)
{
    static const OptionId settled[] = {OPTION_SEED,     OPTION_ARENA, OPTION_ROUNDS,
                                       OPTION_FIRST_TO, OPTION_RED,   OPTION_BLUE};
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

/* Says on standard error which save this is, and makes the label that says so on screen. */
static void announce_latest(const LatestSave *latest, char label[SCENE_TEXT_SIZE])
{
    char description[SCENE_TEXT_SIZE];
    saved_games_describe(&latest->file, description, sizeof description);
    utf8_format(label, SCENE_TEXT_SIZE, "%s %s", latest->newest ? "saved" : "older", description);
    fprintf(stderr, "spaceballs: %sopening the %s\n",
            latest->newest ? "" : "the newest save is not a duel; ", label);
}

static Screen open_host(App *app, const Arguments *arguments, Error *error)
{
    const char *from = arguments->text[OPTION_FROM];
    const Game *duel = registry_default();
    char label[SCENE_TEXT_SIZE] = "";
    LatestSave latest = {0};
    const PlayOptions options = {false, arguments->text[OPTION_RECORD], latest.path, label};
    Session session = {0};
    if (!check_hosting(arguments, error) ||
        !(from ? load_save(app, from, duel, &latest, &session, error)
               : start_game(app, duel, arguments, &session, error)) ||
        !tty_check(error)) {
        session_close(&session);
        return (Screen){0};
    }
    if (latest.path[0])
        announce_latest(&latest, label);
    return host_screen(app, &session, options, error);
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

static Screen open_campaign(App *app, const Arguments *arguments, Error *error)
{
    MapFile named;
    Mission mission;
    Screen screen = {0};
    const bool sound = game_options_mission(&named, arguments, error) &&
                       (!named.source || mission_read(&mission, *named.source, error)) &&
                       tty_check(error);
    if (sound && named.source == &named.file)
        screen = mission_file_screen(app, named.file, error);
    else if (sound)
        screen = campaign_map_screen(app,
                                     named.source ? assets_find(MISSION_FOLDER, named.source->name)
                                                  : CAMPAIGN_NO_MISSION,
                                     error);
    map_file_close(&named);
    return screen;
}

static Screen open_daily(App *app, const Arguments *arguments, Error *error)
{
    int date = 0;
    return game_options_date(arguments, &date, error) && tty_check(error)
               ? daily_screen(app, date, error)
               : (Screen){0};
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

bool interactive_campaign(const Arguments *arguments, Error *error)
{
    if (arguments->text[OPTION_JSON])
        return achievements_campaign(arguments, error);
    return run(open_campaign, arguments, error);
}

bool interactive_daily(const Arguments *arguments, Error *error)
{
    if (arguments->text[OPTION_JSON])
        return achievements_daily(arguments, error);
    return run(open_daily, arguments, error);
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
