#include "ui/game/watch.h"

#include "text/utf8.h"
#include "ui/game/game_view.h"
#include "ui/picture/log_pane.h"

#include <string.h>

enum { MAX_DIGITS = 7, LINES_IN_PAUSE = 2 };

/* Whether the game is one in which pilots are studied. Games of the ladder always are. */
static bool is_studied(const Session *session)
{
    return game_has(session->game, CAPABILITY_LADDER) || session_programs(session);
}

static bool offers_following(const Session *session)
{
    return seats_count(session_programs(session)) > 1;
}

/* Returns NO_SEAT if everybody is followed. */
static int followed_seat(const Watch *watch, const Session *session)
{
    if (watch->following == FOLLOW_AS_AT_FIRST && !game_has(session->game, CAPABILITY_LADDER))
        return seats_first(session_programs(session));
    return watch->following == FOLLOW_ONE ? watch->followed : NO_SEAT;
}

/* After the last program come all of them together, and then the first again. */
static void follow_next(Watch *watch, const Session *session)
{
    const SeatSet passed = seat_bit(followed_seat(watch, session) + 1) - 1;
    watch->followed = seats_first(session_programs(session) & ~passed);
    watch->following = watch->followed == NO_SEAT ? FOLLOW_ALL : FOLLOW_ONE;
}

void watch_open_log_if_written(Watch *watch, const Session *session)
{
    if (watch->log == LOG_IF_ANY && session_programs(session) && session->notes &&
        session->notes->line_count > 0)
        watch->log = LOG_SHOWN;
}

static void type_tick(Watch *watch, LiveGame *live, const Event *event)
{
    if (event->key >= '0' && event->key <= '9' && watch->digits < MAX_DIGITS) {
        watch->tick = 10 * watch->tick + (int)(event->key - '0');
        watch->digits++;
    } else if (event->key == KEY_RUBOUT && watch->digits > 0) {
        watch->tick /= 10;
        watch->digits--;
    } else if (event->key == KEY_RETURN || event->key == KEY_ESCAPE) {
        watch->asking = false;
    }
    if (event->key == KEY_RETURN && watch->digits > 0)
        live->source->go_to(live, watch->tick);
}

bool watch_event(Watch *watch, const App *app, LiveGame *live, const Event *event)
{
    const int action = app_action(app, WATCH_ACTIONS, event);
    const bool programs = is_studied(live->session) || live->session->notes;
    GameClock *clock = &live->clock;
    if (watch->asking && event->kind < EVENT_RELEASE &&
        app_action(app, COMMON_ACTIONS, event) != COMMON_QUIT) {
        type_tick(watch, live, event);
    } else if (action == WATCH_GO) {
        watch->asking = true;
        watch->digits = watch->tick = 0;
        live_game_pause(live, true);
    } else if (action == WATCH_STEP) {
        if (!clock->paused)
            live_game_pause(live, true);
        clock->single_steps++;
    } else if (action == WATCH_SLOWER || action == WATCH_FASTER) {
        clock->speed = int_clamp(clock->speed + (action == WATCH_FASTER ? 1 : -1),
                                 GAME_CLOCK_SLOWEST, GAME_CLOCK_FASTEST);
    } else if (action == WATCH_VECTORS) {
        watch->vectors = !watch->vectors;
    } else if (action == WATCH_LOG && programs) {
        watch->log = watch->log == LOG_SHOWN ? LOG_HIDDEN : LOG_SHOWN;
    } else if (action == WATCH_DRAWINGS && programs) {
        watch->drawings_hidden = !watch->drawings_hidden;
    } else if (action == WATCH_FOLLOW && offers_following(live->session)) {
        follow_next(watch, live->session);
    } else {
        return false;
    }
    return true;
}

Rect watch_arena(const Watch *watch, const App *app)
{
    return watch->log == LOG_SHOWN ? log_pane_arena(app->width, app->height, app->look.cell_aspect)
                                   : app_layout(app).arena;
}

/* A program that has forfeited leaves no drawing behind in a game that goes on. */
static bool has_left(const Session *session, int seat)
{
    return (session->commands[seat].buttons & BUTTON_RESIGN) && !session_over(session);
}

void watch_compose(const Watch *watch, App *app, const LiveGame *live)
{
    const Session *session = live->session;
    const int followed = followed_seat(watch, session);
    Scene *scene = &app->scene;
    game_view_compose(app,
                      (GameView){session, &live->effects, .vectors = watch->vectors,
                                 .in_mission = watch->in_mission,
                                 .long_briefs = watch->log == LOG_SHOWN,
                                 .followed = followed == NO_SEAT ? 0 : seat_bit(followed)},
                      watch_arena(watch, app).height);
    /* The panels of a lone ship have no name. */
    if (session->seat_count == 1 && session_programs(session)) {
        scene_caption(&scene->left.footer, game_view_role(session, 0), "%s",
                      session->seats[0].name);
        if (scene->choice.count > 0)
            scene_caption(&scene->title, scene->title.role, "%s is choosing",
                          session->seats[0].name);
    }
    for (int seat = 0; session->notes && !watch->drawings_hidden && seat < session->seat_count;
         seat++)
        if ((followed == NO_SEAT || followed == seat) && !has_left(session, seat))
            drawing_show(&session->notes->drawings[seat], game_view_role(session, seat), scene);
}

void watch_show_last_lines(const Session *session, Scene *scene)
{
    const Notes *notes = session->notes;
    if (!notes || notes->line_count == 0)
        return;
    scene_panel_gap(&scene->right);
    for (long number = notes->line_count - LINES_IN_PAUSE; number < notes->line_count; number++) {
        if (number < 0)
            continue;
        const LogLine *line = notes_line(notes, number);
        scene_panel_prose(&scene->right, game_view_role(session, line->seat), "%d: %s", line->tick,
                          line->text);
    }
}

static void show_question(const Watch *watch, Scene *scene)
{
    scene_clear_banner(scene);
    if (watch->digits > 0)
        scene_caption(&scene->advice, ROLE_ACCENT, "go to tick %d_", watch->tick);
    else
        scene_caption(&scene->advice, ROLE_ACCENT, "go to tick _");
}

/* A running number costs bytes in every frame, which only those who study pilots have a use for. */
void watch_show_clock(App *app, const LiveGame *live)
{
    const Session *session = live->session;
    const GameClock *clock = &live->clock;
    Caption *title = &app->scene.title;
    if (clock->paused || (is_studied(session) && !session->attempt))
        utf8_append(title->text, SCENE_TEXT_SIZE, " · tick %d", session->tick);
    if (clock->speed != 0)
        utf8_append(title->text, SCENE_TEXT_SIZE, clock->speed > 0 ? " x%d" : " x1/%d",
                    1 << int_max(clock->speed, -clock->speed));
    if (clock->paused)
        utf8_append(title->text, SCENE_TEXT_SIZE, " PAUSED");
}

/* As in a game's own panels, a seat goes by its colour if its pilot's name says too little. */
static const char *listed_name(const Session *session, int seat)
{
    const char *name = session->seats[seat].name;
    int namesakes = 0;
    for (int other = 0; other < session->seat_count; other++)
        namesakes += strcmp(name, session->seats[other].name) == 0;
    const bool usual = session->seat_count > 1 && game_substitute(session->game) &&
                       strcmp(name, game_substitute(session->game)->name) == 0;
    return namesakes > 1 || usual ? session->game->seats.names[seat] : name;
}

static LogPane describe_log(const Watch *watch, const Session *session)
{
    const Game *game = session->game;
    LogPane pane = {session->notes, followed_seat(watch, session), session->seat_count,
                    .briefs_name_seats = game_has(game, CAPABILITY_LADDER)};
    for (int seat = 0; seat < session->seat_count; seat++)
        pane.seats[seat] =
            (LogSeat){listed_name(session, seat), game_view_role(session, seat),
                      game->sharing ? game->sharing->points(session->state, seat) : 0,
                      has_left(session, seat)};
    return pane;
}

/* Cards take the whole window, and so the log makes way for them. */
void watch_draw(const Watch *watch, App *app, Canvas *canvas, const Session *session,
                LayoutHints *hints)
{
    const Keymap *keymap = &app->settings.keymap;
    const bool shows_log = watch->log == LOG_SHOWN && app->scene.choice.count == 0;
    Hints *own = shows_log ? &hints->left : &hints->right;
    if (watch->asking)
        show_question(watch, &app->scene);
    if (shows_log)
        own->count = 0;
    if (offers_following(session))
        hints_add_action(own, keymap, WATCH_ACTIONS, WATCH_FOLLOW, "follow");
    if (!shows_log) {
        if (session->notes)
            hints_add_action(own, keymap, WATCH_ACTIONS, WATCH_LOG, "log");
        game_layout_draw(canvas, &app->scene, hints);
        return;
    }
    hints_add_action(own, keymap, WATCH_ACTIONS, WATCH_STEP, "step");
    if (!offers_following(session))
        hints_add_action(own, keymap, WATCH_ACTIONS, WATCH_GO, "go to");
    hints_add_action(own, keymap, WATCH_ACTIONS, WATCH_LOG, "hide log");
    const LogPane pane = describe_log(watch, session);
    log_pane_draw(canvas, &app->scene, hints, &pane);
}
