#include "ui/editor/test_play.h"

#include "os/entropy.h"
#include "ui/game/game_screen.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    GameScreen screen;
    Session session;
    LiveGame live;
    TestSubject *subject;
    void *before;  /* the state before the latest step */
    Buffer lines;  /* of the solution that is being played */
    bool storable; /* those lines give exactly what has been played */
    /* Once the level is finished: the score of those lines, or 0, and whether it has set par. */
    int score;
    bool has_set_par;
} TestPlay;

static void note_step(void *self, LiveGame *live)
{
    TestPlay *play = self;
    const Session *session = live->session;
    play->storable = play->subject->map->maps->solutions->note(play->before, session->commands[0],
                                                               &play->lines) &&
                     play->storable;
    memcpy(play->before, session->state, play->subject->game->state_size);
}

static void keep_solution(void *self, LiveGame *live)
{
    TestPlay *play = self;
    (void)live;
    edited_map_show_attempt(play->subject->map, buffer_text(&play->lines));
    play->score = play->storable ? edited_map_keep_attempt(play->subject->map, true) : 0;
    play->has_set_par = edited_map_commit(play->subject->map);
    buffer_clear(&play->lines);
}

static const ListenerType SOLUTION_LISTENER = {.stepped = note_step, .ended = keep_solution};

/* Ends the session, if there is one, and leaves an unfinished try for the editor to show. */
static void end_session(TestPlay *play)
{
    TestSubject *subject = play->subject;
    const Controls *controls = subject->game->controls;
    if (play->lines.size > 0)
        edited_map_show_attempt(subject->map, buffer_text(&play->lines));
    buffer_clear(&play->lines);
    if (play->session.game && controls->restart_button) {
        void *memory = play->session.seats[0].memory;
        session_release_keys(&play->session);
        /* The next play gets the aim, but no throw that is still waiting. */
        while (controls->command(memory, play->session.state, 0, false).buttons != 0) {
        }
        buffer_clear(&subject->controls);
        buffer_add(&subject->controls, memory, controls->size);
    }
    session_close(&play->session);
}

/* A failure leaves the game that was being played. */
static bool start(TestPlay *play, Error *error)
{
    const Settings *settings = &play->screen.app->settings;
    const Source map = {play->subject->name, buffer_text(&play->subject->map->text),
                        play->subject->map->text.size};
    const Setup setup = {
        play->subject->game, .seed = entropy_seed(), .map = &map,
        .pilots = {settings_person(settings), settings_opponent(settings, play->subject->game)}};
    Session session;
    if (!session_start(&session, &setup, error))
        return false;
    end_session(play);
    memcpy(session.seats[0].memory, buffer_text(&play->subject->controls),
           play->subject->controls.size);
    play->session = session;
    play->storable = true;
    play->screen.local = session_present(&session);
    memcpy(play->before, session.state, play->subject->game->state_size);
    if (!live_game_attach(&play->live, &play->session, error))
        return false;
    live_game_pause(&play->live, false);
    live_game_begin(&play->live);
    live_game_count_down(&play->live);
    return true;
}

static bool asks_to_restart(const GameScreen *screen, const Event *event)
{
    const GameView view = {screen->live->session, .local = screen->local};
    const Controls *controls = view.session->game->controls;
    const int common = app_action(screen->app, COMMON_ACTIONS, event);
    Input input;
    if (game_view_translate(screen->app, view, event, &input) != NO_SEAT)
        return controls->restart_button && input.kind <= INPUT_PRESS &&
               input.action == controls->restart_action;
    return common == COMMON_RETRY || (common == COMMON_CONFIRM && session_over(view.session));
}

/* Whether the player has bound the key to something that the game does at present. Such a key is
 * the game's, even if it is the editor's play key too. */
static bool is_key_of_game(const TestPlay *play, Key key, Key base)
{
    const Game *game = play->subject->game;
    const Controls *controls = game->controls;
    const int action = keymap_action(&play->screen.app->settings.keymap, controls->actions,
                                     WHOLE_KEYBOARD, key, base);
    return action >= 0 &&
           (!controls->live_actions || action < controls->live_actions(play->session.state));
}

/* Names the play key, or else the menu key, which leads back too. */
static void name_way_back(const TestPlay *play, char out[KEY_NAME_SIZE])
{
    const Keymap *keymap = &play->screen.app->settings.keymap;
    const Key key = keymap_binding(keymap, EDIT_ACTIONS, WHOLE_KEYBOARD, EDIT_PLAY)->keys[0];
    if (key == KEY_NONE || is_key_of_game(play, key, KEY_NONE))
        keymap_key_name(keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_MENU, out);
    else
        key_name(key, out);
}

/* A click on the hints below the arena goes back if it is left of the middle, and otherwise
 * restarts, as the hints read. Once the game is over, any other click goes back too. */
static Transition handle(GameScreen *screen, const Event *event)
{
    const Rect arena = app_layout(screen->app).arena;
    const bool clicks = event->kind == EVENT_MOUSE_DOWN;
    const bool on_hints = clicks && event->y == arena.y + arena.height;
    const bool on_restart = on_hints && event->x > screen->app->width / 2;
    Error error;
    if (clicks && !on_restart && (on_hints || session_over(screen->live->session)))
        return go(GO_BACK);
    if (app_action(screen->app, EDIT_ACTIONS, event) == EDIT_PLAY &&
        !is_key_of_game((TestPlay *)screen, event->key, event->base))
        return go(GO_BACK);
    if (!on_restart && !asks_to_restart(screen, event))
        return go(GO_UNHANDLED);
    if (start((TestPlay *)screen, &error))
        return go(GO_NOWHERE);
    app_notify(screen->app, "%s", error.message);
    return go(GO_BACK);
}

static void show_verdict(const TestPlay *play, Scene *scene)
{
    const char *unit = play->subject->game->score_unit;
    scene_clear_banner(scene);
    scene_banner(scene, ROLE_ACCENT, "SOLVED");
    scene_headline(scene, "SOLVED");
    if (play->score == 0) {
        scene_banner(scene, ROLE_WARNING, "this run cannot be stored");
        return;
    }
    scene_banner(scene, ROLE_PLAIN, "in %d %s%s", play->score, unit, plural(play->score));
    for (PanelLine *line = scene->right.lines; line < scene->right.lines + scene->right.count;
         line++)
        if (play->has_set_par && line->name && strcmp(line->name, "par") == 0)
            scene_caption(&line->caption, ROLE_FUEL, "%d", play->score);
    const bool is_shortest = play->score <= play->subject->map->solved_in;
    if (play->has_set_par)
        scene_banner(scene, ROLE_FUEL, "%spar is now %d", is_shortest ? "stored, and " : "",
                     play->score);
    if (!play->has_set_par || !is_shortest)
        scene_banner(scene, ROLE_FAINT, "the stored solution takes %d",
                     play->subject->map->solved_in);
}

static void annotate(const GameScreen *screen, LayoutHints *hints)
{
    const TestPlay *play = (const TestPlay *)screen;
    App *app = screen->app;
    Scene *scene = &app->scene;
    const Keymap *keymap = &app->settings.keymap;
    char back[KEY_NAME_SIZE];
    char again[KEY_NAME_SIZE];
    name_way_back(play, back);
    keymap_key_name(keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_RETRY, again);
    scene->advice = (Caption){0}; /* it speaks of a par that is yet to be set */
    hints->bar = (Hints){0};
    hints_add(&hints->bar, back, "back to editing");
    hints_add(&hints->bar, again, "play from start");
    if (!session_over(&play->session) || play->live.clock.paused) {
        game_view_announce(app, &play->live, screen->local);
        return;
    }
    scene->at_rest = true;
    if (play->subject->map->maps->solutions)
        show_verdict(play, scene);
    scene_banner(scene, ROLE_ACCENT, "%s: back to editing", back);
    scene_banner(scene, ROLE_ACCENT, "%s: play again", again);
}

static void close_play(GameScreen *screen, bool last)
{
    TestPlay *play = (TestPlay *)screen;
    (void)last;
    live_game_close(&play->live);
    end_session(play);
    buffer_free(&play->lines);
    free(play->before);
}

Screen test_play_screen(App *app, TestSubject *subject, Error *error)
{
    static const GameMode mode = {handle, .annotate = annotate, .close = close_play};
    const Screen screen = game_screen_new(app, &mode, sizeof(TestPlay), error);
    TestPlay *play = screen.self;
    if (!play)
        return screen;
    play->subject = subject;
    play->live.source = &SESSION_SOURCE;
    game_screen_show(&play->screen, &play->live, false);
    if (subject->map->maps->solutions)
        live_game_listen(&play->live, &SOLUTION_LISTENER, play);
    play->before = malloc(subject->game->state_size);
    if (!play->before)
        error_system(error, "cannot start a game");
    return play->before && start(play, error) ? screen : screen_close(screen, app, false);
}
