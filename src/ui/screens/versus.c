#include "ui/screens/versus.h"

#include "text/utf8.h"
#include "ui/screens/board.h"
#include "ui/screens/help.h"
#include "ui/screens/menu.h"

static Locals locals_of(Versus versus)
{
    return (Locals){{versus.seat == 0, versus.seat == 1}};
}

bool versus_request(const App *app, Versus versus, const Event *event, Request *request)
{
    const int common = app_action(app, COMMON_ACTIONS, event);
    *request = (Request){REQUEST_INPUT, {INPUT_LET_GO}};
    if (event->kind == EVENT_FOCUS_LOST ||
        board_translate(app, versus.table->session.game, locals_of(versus), event,
                        &request->input) != NO_SEAT)
        return true;
    const bool pauses =
        app_cramped(app) || (common == COMMON_PAUSE && versus.lobby->ready[versus.seat]);
    request->kind = pauses ? REQUEST_PAUSE : REQUEST_READY;
    return common == COMMON_PAUSE || common == COMMON_CONFIRM;
}

bool versus_common_key(App *app, const void *screen, const Game *game, const Event *event)
{
    const int common = app_action(app, COMMON_ACTIONS, event);
    if (common == COMMON_HELP)
        help_open(app, game, HELP_ONE_PLAYER);
    else if (common == COMMON_MENU)
        menu_return(app, screen);
    return common == COMMON_HELP || common == COMMON_MENU;
}

Request versus_interruption(Interruption cause)
{
    return (Request){.kind = cause == INTERRUPT_STALLED ? REQUEST_AWAY : REQUEST_PAUSE};
}

static void announce(App *app, Versus versus)
{
    const Session *session = &versus.table->session;
    const bool own = versus.lobby->ready[versus.seat];
    const bool other = versus.lobby->ready[1 - versus.seat];
    const bool over = session_over(session);
    Scene *scene = &app->scene;
    char key[KEY_NAME_SIZE];
    if (own && other) {
        if (!over)
            board_announce(app, versus.table, locals_of(versus));
        return;
    }
    keymap_key_name(&app->settings.keymap, COMMON_ACTIONS, HAND_BOTH, COMMON_CONFIRM, key);
    if (scene->banner_count == 0)
        scene_banner(scene, ROLE_ACCENT, "PAUSED");
    if (versus.lobby->stalled[1 - versus.seat])
        scene_banner(scene, ROLE_WARNING, "the other line has stalled");
    else if (other)
        scene_banner(scene, ROLE_ACCENT, "your opponent is ready");
    if (own)
        scene_banner(scene, ROLE_ACCENT, "waiting for your opponent");
    else
        scene_banner(scene, ROLE_PLAIN, "%s: %s", key,
                     over ? session->game->outcome(session->state).again : "I am ready");
}

void versus_compose(App *app, Versus versus)
{
    Table named = *versus.table;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        utf8_format(named.session.seats[seat].name, SEAT_NAME_SIZE, "%s",
                    seat == versus.seat ? "you" : "friend");
    board_compose(app, &named, locals_of(versus),
                  stage_layout(app->width, app->height).arena.height, false);
    announce(app, versus);
}

void versus_draw(App *app, Versus versus, Canvas *canvas)
{
    const StageHints hints = board_hints(app, &versus.table->session, locals_of(versus));
    stage_draw(canvas, &app->scene, &hints);
}
