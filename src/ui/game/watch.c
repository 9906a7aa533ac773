#include "ui/game/watch.h"

#include "text/utf8.h"
#include "ui/game/game_view.h"
#include "ui/picture/log_pane.h"

enum { MAX_DIGITS = 7 };

void watch_open_log_if_written(Watch *watch, const Session *session)
{
    if (watch->log == LOG_IF_ANY && session->notes && session->notes->line_count > 0)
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
    const bool programs = live->session->game->contest;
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
    } else {
        return false;
    }
    return true;
}

static const Role SEAT_ROLES[CONTEST_SEATS] = {ROLE_RED, ROLE_BLUE};

Rect watch_arena(const Watch *watch, const App *app)
{
    return watch->log == LOG_SHOWN ? log_pane_arena(app->width, app->height, app->look.cell_aspect)
                                   : app_layout(app).arena;
}

void watch_compose(const Watch *watch, App *app, const LiveGame *live)
{
    const Session *session = live->session;
    game_view_compose(app,
                      (GameView){session, &live->effects, .vectors = watch->vectors,
                                 .in_mission = watch->in_mission,
                                 .long_briefs = watch->log == LOG_SHOWN},
                      watch_arena(watch, app).height);
    for (int seat = 0; session->notes && !watch->drawings_hidden && seat < CONTEST_SEATS; seat++)
        drawing_show(&session->notes->drawings[seat], SEAT_ROLES[seat], &app->scene);
}

static void show_question(const Watch *watch, Scene *scene)
{
    scene_clear_banner(scene);
    if (watch->digits > 0)
        scene_caption(&scene->advice, ROLE_ACCENT, "go to tick %d_", watch->tick);
    else
        scene_caption(&scene->advice, ROLE_ACCENT, "go to tick _");
}

/* A running number costs bytes in every frame, which only those who study a duel have a use for. */
void watch_show_clock(App *app, const LiveGame *live)
{
    const Session *session = live->session;
    const GameClock *clock = &live->clock;
    Caption *title = &app->scene.title;
    if (clock->paused || (session->game->contest && !session->attempt))
        utf8_append(title->text, SCENE_TEXT_SIZE, " · tick %d", session->tick);
    if (clock->speed != 0)
        utf8_append(title->text, SCENE_TEXT_SIZE, clock->speed > 0 ? " x%d" : " x1/%d",
                    1 << int_max(clock->speed, -clock->speed));
    if (clock->paused)
        utf8_append(title->text, SCENE_TEXT_SIZE, " PAUSED");
}

void watch_draw(const Watch *watch, App *app, Canvas *canvas, const Session *session,
                LayoutHints *hints)
{
    const Keymap *keymap = &app->settings.keymap;
    if (watch->asking)
        show_question(watch, &app->scene);
    if (watch->log != LOG_SHOWN) {
        if (session->notes)
            hints_add_action(&hints->right, keymap, WATCH_ACTIONS, WATCH_LOG, "log");
        game_layout_draw(canvas, &app->scene, hints);
        return;
    }
    hints->left.count = 0;
    hints_add_action(&hints->left, keymap, WATCH_ACTIONS, WATCH_STEP, "step");
    hints_add_action(&hints->left, keymap, WATCH_ACTIONS, WATCH_GO, "go to");
    hints_add_action(&hints->left, keymap, WATCH_ACTIONS, WATCH_LOG, "hide log");
    log_pane_draw(canvas, &app->scene, hints, session->notes, SEAT_ROLES);
}
