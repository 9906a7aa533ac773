#include "cli/interactive.h"

#include "arcade/folder.h"
#include "cli/achievements.h"
#include "cli/export.h"
#include "cli/game_options.h"
#include "cli/headless.h"
#include "cli/share.h"
#include "cli/show.h"
#include "games/assets.h"
#include "games/registry.h"
#include "os/account.h"
#include "os/child.h"
#include "store/config.h"
#include "store/theme.h"
#include "text/choice.h"
#include "text/utf8.h"
#include "ui/arcade/account.h"
#include "ui/arcade/arcade.h"
#include "ui/editor/editor.h"
#include "ui/game/local_game.h"
#include "ui/loop.h"
#include "ui/screens/campaign_map.h"
#include "ui/screens/joining.h"
#include "ui/screens/menu.h"
#include "ui/screens/saved_games.h"
#include "ui/screens/sharing.h"
#include "ui/terminal/tty.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KIOSK_IDLE_SECONDS = 180 };

/* Makes the screen that a command begins with. An opener checks for a terminal before it makes a
 * game's screen, because that screen starts to record a replay. */
typedef Screen (*Opener)(App *app, const Arguments *arguments, Error *error);

static bool apply_choice(Settings *settings, Setting setting, const char *word, Error *error)
{
    const SettingInfo *info = &SETTING_INFO[setting];
    if (!word)
        return true;
    settings->values[setting] = choice_find(info->choices, word);
    return settings->values[setting] >= 0 || choice_refuse(error, info->name, word, info->choices);
}

static bool apply_flags(Settings *settings, const Arguments *arguments, Error *error)
{
    const char *no_color = getenv("NO_COLOR");
    const bool asks_for_color = settings->stated[SETTING_COLOR] || arguments->text[OPTION_COLORS];
    int *values = settings->values;
    if (arguments->text[OPTION_ASCII])
        values[SETTING_DISPLAY] = DISPLAY_ASCII;
    if (arguments->text[OPTION_COLORS])
        values[SETTING_COLOR] = true;
    if (arguments->text[OPTION_NO_COLOR] || (no_color && *no_color && !asks_for_color))
        values[SETTING_COLOR] = false;
    if (arguments->text[OPTION_NO_MOUSE])
        values[SETTING_MOUSE] = false;
    if (arguments->text[OPTION_LEGACY_KEYS])
        values[SETTING_HOLDS] = false;
    values[SETTING_FPS] = options_int(arguments, OPTION_FPS, values[SETTING_FPS]);
    values[SETTING_RATE] = options_int(arguments, OPTION_RATE, values[SETTING_RATE]);
    values[SETTING_PREDICT] = options_int(arguments, OPTION_PREDICT, values[SETTING_PREDICT]);
    values[SETTING_GUARD] = options_int(arguments, OPTION_GUARD, values[SETTING_GUARD]);
    return apply_choice(settings, SETTING_LOOK, arguments->text[OPTION_LOOK], error) &&
           apply_choice(settings, SETTING_COLORS, arguments->text[OPTION_COLORS], error);
}

/* A theme from --theme must load. A theme from the settings file only gets a warning if it does
 * not, so that the game still starts. */
static bool load_theme(App *app, const char *asked, Warnings *warnings, Error *error)
{
    Error fault;
    if (asked)
        return file_path(app->settings.theme, error, "%s", asked) &&
               theme_load(&app->theme, &app->paths, asked, error);
    if (!theme_load(&app->theme, &app->paths, app->settings.theme, &fault))
        warnings_add(warnings, app->paths.config, 0, "%s", fault.message);
    return true;
}

static bool apply_room_options(App *app, const Arguments *arguments, Error *error)
{
    const char *name = arguments->text[OPTION_NAME];
    Error ignored; /* without the path, friends are told to run plain `spaceballs` */
    if (app->venue == VENUE_HOME && strchr(arguments->program, '/') &&
        !child_can_run("spaceballs") &&
        !file_absolute_path(arguments->program, app->program, &ignored))
        app->program[0] = '\0';
    app->name = player_name_default(account_name());
    if (!name && app->venue == VENUE_HOME)
        app->identity = login_identity();
    return !name || player_name_parse(&app->name, name, error);
}

/* Sets the app up from the settings file, the environment and the options. */
static bool configure_app(App *app, const Arguments *arguments, Error *error)
{
    const char *config = arguments->text[OPTION_CONFIG];
    Paths *paths = &app->paths;
    Warnings warnings = {0};
    /* A kiosk's visitors share one account, so a kiosk stores nothing and reads no settings but
     * --config. */
    if (options_confined(arguments))
        app_become_kiosk(app, options_int(arguments, OPTION_IDLE, KIOSK_IDLE_SECONDS));
    else
        paths_find(paths);
    if ((config && !file_path(paths->config, error, "%s", config)) ||
        !config_load(&app->settings, paths->config, config != NULL, &warnings, error) ||
        !apply_flags(&app->settings, arguments, error) ||
        !apply_room_options(app, arguments, error) ||
        !load_theme(app, arguments->text[OPTION_THEME], &warnings, error))
        return false;
    headless_warn(&warnings);
    if (warnings.count > 0) /* the picture is about to cover standard error */
        app_notify(app, "%s", warnings.first[0].message);
    if (app->venue != VENUE_HOME)
        app->settings.max_fps = app->settings.values[SETTING_FPS];
    app->newcomer = !file_exists(paths->state);
    return true;
}

/* Sets `game` to the game that the operand names, or to NULL if there is no operand. */
static bool read_hosted_game(const Arguments *arguments, const Game **game, Error *error)
{
    const char *names[MAX_GAMES + 1] = {0};
    for (int i = 0, count = 0; GAMES[i]; i++)
        if (GAMES[i]->sharing)
            names[count++] = GAMES[i]->name;
    *game = arguments->word_count > 0 ? registry_find(arguments->words[0]) : NULL;
    return arguments->word_count == 0 || (*game && (*game)->sharing) ||
           choice_refuse(error, "game to host", arguments->words[0], names);
}

static bool check_host_options(const Arguments *arguments, const Game *game, Error *error)
{
    const bool series = game->ranking == RANK_WINS;
    const struct {
        OptionId id;
        bool fits;
    } setup_options[] = {
        {OPTION_SEED, true},
        {OPTION_ARENA, game->maps != NULL},
        {OPTION_ROUNDS, series},
        {OPTION_FIRST_TO, series},
        {OPTION_RED, series},
        {OPTION_BLUE, series},
        {OPTION_RULES, game->rule_sets != NULL},
        {OPTION_SHIP, game->voyage != NULL},
        {OPTION_DIFFICULTY, game->voyage != NULL},
        {OPTION_PLAYERS, game->seats.max > ROOM_MIN_SEATS},
    };
    for (int i = 0; i < COUNT_OF(setup_options); i++) {
        const char *name = OPTIONS[setup_options[i].id].name;
        const char *value = arguments->text[setup_options[i].id];
        const bool seat = setup_options[i].id == OPTION_RED || setup_options[i].id == OPTION_BLUE;
        if (value && arguments->text[OPTION_FROM])
            return error_usage(error, "--%s does not go with --from; the save settles it", name);
        if (value && !setup_options[i].fits)
            return error_usage(error, "--%s does not go with `host %s`", name, game->name);
        if (value && seat && !choice_same(value, PILOT_PERSON_NAME))
            return error_usage(error,
                               "--%s is `%s`; a hosted duel is between people, so expected `you`",
                               name, value);
    }
    return true;
}

/* Prints on standard error which save `latest` stands for, and writes a label for the lobby. */
static void announce_latest(const LatestSave *latest, char label[SCENE_TEXT_SIZE])
{
    char description[SCENE_TEXT_SIZE];
    saved_games_describe(&latest->file, description, sizeof description);
    utf8_format(label, SCENE_TEXT_SIZE, "%s %s", latest->newest ? "saved" : "older", description);
    fprintf(stderr, "spaceballs: %sopening the %s\n",
            latest->newest ? "" : "the newest save is of another game; ", label);
}

static Screen open_host(App *app, const Arguments *arguments, Error *error)
{
    const char *from = arguments->text[OPTION_FROM];
    const Game *named = NULL;
    LatestSave latest = {0};
    SharedOptions shared = {.autosave = {arguments->text[OPTION_RECORD], latest.path},
                            .resumed = from != NULL};
    RoomScreenOptions options = {0};
    Session session = {0};
    Warnings warnings = {0};
    MapFile map = {0};
    Screen screen = {0};
    if (!read_hosted_game(arguments, &named, error))
        return screen;
    const Game *game = named ? named : registry_game_with(CAPABILITY_LADDER);
    if (!from)
        shared.setup =
            (Setup){game, .seed = options_seed(arguments), .seat_count = game->sharing->seats};
    bool loaded = check_host_options(arguments, game, error) &&
                  (from ? latest_save_load(&app->paths, from, (SaveFilter){named, true}, &latest,
                                           &session, error)
                        : game_options_start(&session, &shared.setup, &map, arguments,
                                             &app->settings, &warnings, error));
    if (loaded)
        headless_warn(&warnings);
    if (loaded && named && session.game != named)
        loaded = error_set(error, "%s: a save of %s; expected one of %s", from, session.game->name,
                           named->name);
    if (loaded && tty_check(error)) {
        if (latest.path[0])
            announce_latest(&latest, options.label);
        screen = joining_host_screen(app, &session, shared, &options, error);
    }
    session_close(&session);
    map_file_close(&map);
    return screen;
}

static Screen open_join(App *app, const Arguments *arguments, Error *error)
{
    char *typed = arguments->word_count > 0 ? arguments->words[0] : NULL;
    JoinCode code = {0};
    if (typed && !join_code_parse(&code, typed, error))
        return (Screen){0};
    if (typed) /* other accounts can read a process's arguments */
        memset(typed, '*', strlen(typed));
    if (!tty_check(error))
        return (Screen){0};
    return joining_screen(app, code, arguments->text[OPTION_WATCH] != NULL, false, error);
}

static Screen open_game(App *app, const Arguments *arguments, Error *error)
{
    const AutosaveOptions options = {.record = arguments->text[OPTION_RECORD]};
    Setup setup = {registry_find(arguments->command), .seed = options_seed(arguments)};
    Warnings warnings = {0};
    MapFile map = {0};
    Session session;
    const bool started =
        game_options_start(&session, &setup, &map, arguments, &app->settings, &warnings, error);
    if (started)
        headless_warn(&warnings);
    Screen screen = {0};
    if (started && tty_check(error))
        screen = local_game_screen(app, &session, options, error);
    if (map.source == &map.file)
        screen = local_game_follow_file(screen, map.file.name);
    map_file_close(&map);
    session_close(&session);
    return screen;
}

static Screen open_save(App *app, const Arguments *arguments, Error *error)
{
    const char *name = arguments->word_count > 0 ? arguments->words[0] : "latest";
    LatestSave latest = {0};
    const AutosaveOptions options = {arguments->text[OPTION_RECORD], latest.path, .resumed = true};
    Session session = {0};
    if (latest_save_load(&app->paths, name, (SaveFilter){0}, &latest, &session, error) &&
        game_options_reseat(&session, arguments, &app->settings, error) && tty_check(error))
        return local_game_screen(app, &session, options, error);
    session_close(&session);
    return (Screen){0};
}

static Screen open_editor(App *app, const Arguments *arguments, Error *error)
{
    const char *built_in = arguments->word_count > 1 ? arguments->words[1] : NULL;
    return editor_file_screen(app, arguments->words[0], built_in, error);
}

static Screen open_campaign(App *app, const Arguments *arguments, Error *error)
{
    MapFile named;
    Mission mission;
    Screen screen = {0};
    const bool valid = game_options_mission(&named, arguments, error) &&
                       (!named.source || mission_read(&mission, *named.source, error)) &&
                       tty_check(error);
    if (valid && named.source == &named.file)
        screen =
            local_game_follow_file(mission_file_screen(app, named.file, error), named.file.name);
    else if (valid)
        screen = campaign_map_screen(app,
                                     named.source ? assets_find(MISSION_FOLDER, named.source->name)
                                                  : CAMPAIGN_NO_MISSION,
                                     error);
    map_file_close(&named);
    return screen;
}

/* A map or a mission that can be found again by that word is played as its own command would play
 * it. So a built-in one earns its scores, and a file is read again when it has changed. */
static Screen open_by_command(App *app, const Arguments *arguments, DocumentKind kind, char *word,
                              Error *error)
{
    const Game *game = document_map_game(kind);
    Arguments other = *arguments;
    other.words = &word;
    if (!game)
        return open_campaign(app, &other, error);
    other.command = game->name;
    other.text[kind == DOCUMENT_ARENA ? OPTION_ARENA : OPTION_LEVEL] = word;
    return open_game(app, &other, error);
}

static Screen open_document(App *app, const Arguments *arguments, Error *error)
{
    char *word = arguments->words[0];
    Document document;
    Provenance from;
    Screen screen = {0};
    if (!share_find_opened(&document, &from, arguments, error))
        return screen;
    const DocumentOrigin origin = from.origin;
    const Source source = {origin == ORIGIN_FILE ? word : document.name,
                           buffer_text(&document.text), document.text.size};
    if (origin == ORIGIN_BUILT_IN)
        screen = open_by_command(app, arguments, document.kind, document.name, error);
    else if (origin == ORIGIN_FILE && document_folder(document.kind) && file_has_content(word))
        screen = open_by_command(app, arguments, document.kind, word, error);
    else if (document_validate_source(document.kind, source, error) && tty_check(error))
        screen = origin == ORIGIN_CODE ? document_receive_screen(app, &document, error)
                                       : document_play_screen(app, &document, error);
    document_free(&document);
    return origin == ORIGIN_LIBRARY ? local_game_follow_file(screen, from.path) : screen;
}

static Screen open_daily(App *app, const Arguments *arguments, Error *error)
{
    int date = 0;
    return game_options_date(arguments, &date, error) && tty_check(error)
               ? daily_screen(app, daily_on(date), error)
               : (Screen){0};
}

static Screen open_menu(App *app, const Arguments *arguments, Error *error)
{
    (void)arguments;
    return menu_screen(app, error);
}

static Screen open_arcade(App *app, const Arguments *arguments, Error *error)
{
    Limits limits;
    Error for_operator; /* the operator's commands report a mistake in the limits */
    if (!arcade_folder_enter(arguments->words[0], ENTER_TO_VISIT, error) || !tty_check(error))
        return (Screen){0};
    limits_load_and_remember(&limits, &for_operator);
    limits.idle_seconds = options_int(arguments, OPTION_IDLE, limits.idle_seconds);
    limits.fps = options_int(arguments, OPTION_FPS, limits.fps);
    if (!arcade_enter(app, &limits, arguments->text[OPTION_GUESTS], error))
        return (Screen){0};
    const Visit *visit = &app->arcade->visit;
    return visit->key[0] && !visit->player.id ? welcome_screen(app, error)
                                              : menu_screen(app, error);
}

/* A command that is not listed here is named after a game. */
static const struct {
    const char *command;
    Opener open;
    /* Optional: runs in place of the screen under --json, --check or --print. */
    bool (*print)(const Arguments *arguments, Error *error);
} OPENERS[] = {
    {"", open_menu},
    {"campaign", open_campaign, achievements_campaign},
    {"daily", open_daily, achievements_daily},
    {"host", open_host},
    {"join", open_join},
    {"arcade", open_arcade},
    {"resume", open_save},
    {"replay", show_open, headless_replay},
    {"edit", open_editor},
    {"open", open_document, share_print_opened},
};

static bool run(Opener open, const Arguments *arguments, Error *error)
{
    ScreenStack *stack = calloc(1, sizeof *stack);
    if (!stack)
        return error_system(error, "cannot start");
    App *app = &stack->app;
    app_init(app);
    const bool opened =
        configure_app(app, arguments, error) && stack_push(stack, open(app, arguments, error));
    if (opened && app->arcade)
        stack_push(stack, arrival_screen(app));
    const bool done = opened && loop_run(stack, error);
    stack_close(stack);
    app_finish(app);
    arcade_leave(app);
    fputs(buffer_text(&app->exit_messages), stderr);
    buffer_free(&app->exit_messages);
    free(stack);
    return done;
}

static bool export_replay(const Arguments *arguments, Error *error)
{
    App *app = calloc(1, sizeof *app);
    if (!app)
        return error_system(error, "cannot start");
    app_init(app);
    const bool done = configure_app(app, arguments, error) && export_command(app, arguments, error);
    free(app);
    return done;
}

bool interactive_command(const Arguments *arguments, Error *error)
{
    if (arguments->text[OPTION_EXPORT] || arguments->text[OPTION_START] ||
        arguments->text[OPTION_END] || arguments->text[OPTION_SIZE])
        return export_replay(arguments, error);
    const bool prints = arguments->text[OPTION_JSON] || arguments->text[OPTION_CHECK] ||
                        arguments->text[OPTION_PRINT];
    for (int i = 0; i < COUNT_OF(OPENERS); i++)
        if (strcmp(OPENERS[i].command, arguments->command) == 0)
            return prints && OPENERS[i].print ? OPENERS[i].print(arguments, error)
                                              : run(OPENERS[i].open, arguments, error);
    return run(open_game, arguments, error);
}
