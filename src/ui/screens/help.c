#include "ui/screens/help.h"

#include "play/attempt.h"
#include "ui/screens/page.h"

enum { HELP_WIDTH = 80, ALL_ACTIONS = MAX_ACTIONS };

typedef struct {
    Buffer text;
    const Keymap *keymap;
    const Attempt *attempt; /* if not NULL, the assists that it withholds are left out */
    const Action *words;    /* if not NULL, a voyage's words for the group that is being added */
} HelpText;

static void add_entry(HelpText *help, const char *keys, const char *about)
{
    buffer_printf(&help->text, "%s\t%s\n", keys, about);
}

static bool is_withheld(const HelpText *help, const Action *group, int action)
{
    const Attempt *attempt = help->attempt;
    return attempt && group == attempt->mission->setup.game->controls->actions &&
           !attempt_allows(attempt, (Input){INPUT_TAP, action});
}

static void add_group(HelpText *help, const char *heading, const Action *group, int count, int seat)
{
    buffer_printf(&help->text, "%s=%s\n", help->text.size ? "\n" : "", heading);
    for (int i = 0; i < count && group[i].name; i++) {
        char keys[SCENE_TEXT_SIZE] = "";
        const Binding *binding = keymap_binding(help->keymap, group, seat, i);
        if (binding)
            keymap_append_keys(binding, keys, sizeof keys);
        if (keys[0] && !is_withheld(help, group, i))
            add_entry(help, keys,
                      help->words && help->words[i].about ? help->words[i].about : group[i].about);
    }
}

static Screen finish_page(HelpText *help, const App *app, const char *title, Error *error)
{
    add_group(help, "Everywhere", COMMON_ACTIONS, ALL_ACTIONS, WHOLE_KEYBOARD);
    add_entry(help, "ctrl-l", "redraw");
    if (app->venue == VENUE_HOME)
        add_entry(help, "ctrl-z", "suspend");
    return page_screen(title, HELP_WIDTH, &help->text, error);
}

Screen help_for_menus(const App *app, Error *error)
{
    HelpText help = {.keymap = &app->settings.keymap};
    add_group(&help, "In menus", MENU_ACTIONS,
              app->venue == VENUE_ARCADE ? ALL_ACTIONS : MENU_ACCEPT, WHOLE_KEYBOARD);
    return finish_page(&help, app, "Help", error);
}

Screen help_for_show(const App *app, Error *error)
{
    HelpText help = {.keymap = &app->settings.keymap};
    buffer_put(&help.text, "The show goes on by itself, from each game to its result and the "
                           "standings.\n\n=Keys\n");
    for (int i = MENU_LEFT; i <= MENU_RIGHT; i++) {
        char keys[SCENE_TEXT_SIZE] = "";
        keymap_append_keys(keymap_binding(help.keymap, MENU_ACTIONS, WHOLE_KEYBOARD, i), keys,
                           sizeof keys);
        add_entry(&help, keys, i == MENU_LEFT ? "back" : "next");
    }
    add_entry(&help, "pgup pgdn", "the same, also during a game");
    return finish_page(&help, app, "The show", error);
}

Screen help_for_editor(const App *app, const GameMaps *maps, Error *error)
{
    HelpText help = {.keymap = &app->settings.keymap};
    char keys[SCENE_TEXT_SIZE] = "";
    buffer_put(&help.text, "Move the cursor, and press a digit to add a thing there. A line then "
                           "follows the cursor until you put its other end down. Pick a line up by "
                           "its middle to move it, or by an end to shape it.\n");
    if (maps->solutions)
        buffer_put(&help.text, "Play the level and finish it: your throws become its solution, and "
                               "set its par. Dots show where the latest throws go.\n");
    buffer_put(&help.text, "\n=Things\n");
    for (int i = 0; maps->editing->parts[i].keyword; i++)
        buffer_printf(&help.text, "%d\t%s: %s\n", i + 1, maps->editing->parts[i].keyword,
                      maps->editing->parts[i].about);
    add_group(&help, "Keys", EDIT_ACTIONS, maps->solutions ? ALL_ACTIONS : EDIT_SOLVE,
              WHOLE_KEYBOARD);
    keymap_append_keys(keymap_binding(help.keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_RETRY),
                       keys, sizeof keys);
    add_entry(&help, keys, "redo");
    if (app->settings.values[SETTING_MOUSE])
        add_entry(&help, "mouse", "click to add, drag to move");
    return finish_page(&help, app, "The editor", error);
}

static void add_keys(HelpText *help, const App *app, const Game *game, SeatSet local)
{
    const Controls *controls = game->controls;
    const int people = seats_count(local);
    const bool mouse = controls->mouse &&
                       (!help->attempt || attempt_allows(help->attempt, (Input){INPUT_POINT_DOWN}));
    if (people == 1)
        add_group(help, "Keys", controls->actions, ALL_ACTIONS, WHOLE_KEYBOARD);
    for (int seat = 0; people > 1 && seat < MAX_SEATS; seat++)
        if (seats_have(local, seat))
            add_group(help, game->seats.names[seat], controls->actions, ALL_ACTIONS, seat);
    if (people > 0 && mouse && app->settings.values[SETTING_MOUSE])
        add_entry(help, "mouse", controls->mouse);
}

void help_name_keys(const App *app, const Game *game, const char *text, char out[HELP_TEXT_SIZE])
{
    char partly_expanded[HELP_TEXT_SIZE];
    hints_expand(text, &app->settings.keymap, game->controls->actions, partly_expanded,
                 sizeof partly_expanded);
    hints_expand(partly_expanded, &app->settings.keymap, COMMON_ACTIONS, out, HELP_TEXT_SIZE);
}

static void add_mission(HelpText *help, const App *app, const Session *session)
{
    const Mission *mission = session->attempt->mission;
    char limits[HELP_TEXT_SIZE];
    attempt_describe_limits(help->attempt, session->state, limits, sizeof limits);
    const char *const texts[] = {mission->brief, limits, mission->hint};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        char line[HELP_TEXT_SIZE];
        help_name_keys(app, mission->setup.game, texts[i], line);
        if (line[0])
            buffer_printf(&help->text, "%s\n", line);
    }
    if (attempt_is_rationed(help->attempt))
        buffer_printf(&help->text,
                      "The key that flies or aims for you is rationed. One use is one errand of up "
                      "to %d seconds, and quick presses at its start are free.\n",
                      ERRAND_TICKS / TICKS_PER_SECOND);
    if (mission_uses_counter(mission, "target"))
        buffer_put(&help->text, "By hand means without the key that flies or aims for you.\n");
    if (mission_uses_counter(mission, "guard"))
        buffer_put(&help->text,
                   "Guard counts the times that it steers you off a wall or a mine.\n");
}

Screen help_for_game(const App *app, const Session *session, SeatSet local, int watch_actions,
                     Error *error)
{
    const Game *game = session->game;
    const Mission *mission = session->attempt ? session->attempt->mission : NULL;
    /* The first line of a game's help says how to beat others, which would mislead a lone
     * player. */
    const bool alone = mission && session->seat_count == 1 && game->seats.usual > 1;
    const GameVoyage *voyage = voyage_is_played(game, session->state) ? game->voyage : NULL;
    const char *title = voyage ? voyage->title : game->title;
    HelpText help = {.keymap = &app->settings.keymap, .attempt = session->attempt};
    /* A daily keeps its rules for ever, and the game's help tells of the newest. */
    const bool outdated = mission && session->attempt->date &&
                          session->revision < game_revision(game, mission->setup.rule_set);
    if (mission)
        add_mission(&help, app, session);
    if (mission && !outdated)
        buffer_printf(&help.text, "\n=%s\n", alone ? "Flying" : title);
    for (const char *const *text = (voyage ? voyage->help : game->help) + alone; *text && !outdated;
         text++) {
        char line[HELP_TEXT_SIZE];
        help_name_keys(app, game, *text, line);
        buffer_printf(&help.text, "%s\n", line);
    }
    help.words = voyage ? voyage->words : NULL;
    add_keys(&help, app, game, local);
    help.words = NULL;
    if (watch_actions > 0)
        add_group(&help, "Watching", WATCH_ACTIONS, watch_actions, WHOLE_KEYBOARD);
    return finish_page(&help, app, mission ? mission->title : title, error);
}

void help_reword_hints(const Session *session, Hints *hints)
{
    const Game *game = session->game;
    if (!voyage_is_played(game, session->state))
        return;
    for (Hint *hint = hints->items; hint < hints->items + hints->count; hint++)
        for (int action = 0; action < game_action_count(game); action++)
            if (hint->label == game->controls->actions[action].hint &&
                game->voyage->words[action].hint)
                hint->label = game->voyage->words[action].hint;
}
