#include "cli/rooms.h"

#include "cli/game_options.h"
#include "cli/headless.h"
#include "cli/latest_save.h"
#include "games/registry.h"
#include "text/utf8.h"
#include "ui/screens/joining.h"
#include "ui/screens/saved_games.h"
#include "ui/terminal/tty.h"

#include <stdio.h>
#include <string.h>

/* NULL if none is named. */
static bool read_game(const Arguments *arguments, const Game **game, Error *error)
{
    const char *names[MAX_GAMES + 1] = {0};
    for (int i = 0, count = 0; GAMES[i]; i++)
        if (GAMES[i]->sharing)
            names[count++] = GAMES[i]->name;
    *game = arguments->word_count > 0 ? registry_find(arguments->words[0]) : NULL;
    return arguments->word_count == 0 || (*game && (*game)->sharing) ||
           choice_refuse(error, "game to host", arguments->words[0], names);
}

static bool check_options(const Arguments *arguments, const Game *game, Error *error)
{
    const bool series = game->ranking == RANK_WINS;
    const struct {
        OptionId id;
        bool fits;
    } settling[] = {
        {OPTION_SEED, true},
        {OPTION_ARENA, game->maps != NULL},
        {OPTION_ROUNDS, series},
        {OPTION_FIRST_TO, series},
        {OPTION_RED, series},
        {OPTION_BLUE, series},
        {OPTION_RULES, game->rule_sets != NULL},
        {OPTION_PLAYERS, game->seats.max > ROOM_MIN_SEATS},
    };
    for (int i = 0; i < COUNT_OF(settling); i++) {
        const char *name = OPTIONS[settling[i].id].name;
        const char *value = arguments->text[settling[i].id];
        const bool seat = settling[i].id == OPTION_RED || settling[i].id == OPTION_BLUE;
        if (value && arguments->text[OPTION_FROM])
            return error_usage(error, "--%s does not go with --from; the save settles it", name);
        if (value && !settling[i].fits)
            return error_usage(error, "--%s does not go with `host %s`", name, game->name);
        if (value && seat && !choice_same(value, PILOT_PERSON_NAME))
            return error_usage(error,
                               "--%s is `%s`; a hosted duel is between people, so expected `you`",
                               name, value);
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
            latest->newest ? "" : "the newest save is of another game; ", label);
}

Screen rooms_host(App *app, const Arguments *arguments, Error *error)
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
    if (!read_game(arguments, &named, error))
        return screen;
    const Game *game = named ? named : registry_game_with(CAPABILITY_LADDER);
    if (!from)
        shared.setup =
            (Setup){game, .seed = options_seed(arguments), .seat_count = game->sharing->seats};
    bool loaded = check_options(arguments, game, error) &&
                  (from ? latest_save_load(&app->paths, from, (SaveFilter){named, true}, &latest,
                                           &session, error)
                        : game_options_start(&session, &shared.setup, &map, arguments,
                                             &app->settings, &warnings, error));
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

Screen rooms_join(App *app, const Arguments *arguments, Error *error)
{
    char *typed = arguments->word_count > 0 ? arguments->words[0] : NULL;
    JoinCode code = {0};
    if (typed && !join_code_parse(&code, typed, error))
        return (Screen){0};
    if (typed) /* other accounts can read our arguments */
        memset(typed, '*', strlen(typed));
    if (!tty_check(error))
        return (Screen){0};
    return joining_screen(app, code, arguments->text[OPTION_WATCH] != NULL, false, error);
}
