#include "ui/screens/room_view.h"

#include "text/utf8.h"
#include "ui/screens/game_view.h"
#include "ui/screens/help.h"
#include "ui/screens/menu.h"

static Locals locals_of(RoomView room)
{
    return (Locals){{room.seat == 0, room.seat == 1}};
}

bool room_view_request(const App *app, RoomView room, const Event *event, Request *request)
{
    const int common = app_action(app, COMMON_ACTIONS, event);
    *request = (Request){REQUEST_INPUT, {INPUT_LET_GO}};
    if (event->kind == EVENT_FOCUS_LOST ||
        game_view_translate(app, room.live->session.game, locals_of(room), event,
                            &request->input) != NO_SEAT)
        return true;
    const bool pauses =
        app_too_small(app) || (common == COMMON_PAUSE && room.lobby->ready[room.seat]);
    request->kind = pauses ? REQUEST_PAUSE : REQUEST_READY;
    return common == COMMON_PAUSE || common == COMMON_CONFIRM;
}

bool room_view_common_key(App *app, const void *screen, const Game *game, const Event *event)
{
    const int common = app_action(app, COMMON_ACTIONS, event);
    if (common == COMMON_HELP)
        help_open(app, game, HELP_ONE_PLAYER);
    else if (common == COMMON_MENU)
        menu_return(app, screen);
    return common == COMMON_HELP || common == COMMON_MENU;
}

Request room_view_interruption(Interruption cause)
{
    return (Request){.kind = cause == INTERRUPT_STALLED ? REQUEST_AWAY : REQUEST_PAUSE};
}

static void announce(App *app, RoomView room)
{
    const Session *session = &room.live->session;
    const bool own = room.lobby->ready[room.seat];
    const bool other = room.lobby->ready[1 - room.seat];
    const bool over = session_over(session);
    Scene *scene = &app->scene;
    char key[KEY_NAME_SIZE];
    if (own && other) {
        if (!over)
            game_view_announce(app, room.live, locals_of(room));
        return;
    }
    keymap_key_name(&app->settings.keymap, COMMON_ACTIONS, HAND_BOTH, COMMON_CONFIRM, key);
    if (scene->banner_count == 0)
        scene_banner(scene, ROLE_ACCENT, "PAUSED");
    if (room.lobby->stalled[1 - room.seat])
        scene_banner(scene, ROLE_WARNING, "the other line has stalled");
    else if (other)
        scene_banner(scene, ROLE_ACCENT, "your opponent is ready");
    if (own)
        scene_banner(scene, ROLE_ACCENT, "waiting for your opponent");
    else
        scene_banner(scene, ROLE_PLAIN, "%s: %s", key,
                     over ? session->game->outcome(session->state).again : "I am ready");
}

void room_view_compose(App *app, RoomView room)
{
    LiveGame named = *room.live;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        utf8_format(named.session.seats[seat].name, SEAT_NAME_SIZE, "%s",
                    seat == room.seat ? "you" : "friend");
    game_view_compose(app, &named, locals_of(room),
                      game_layout_fit(app->width, app->height).arena.height, false);
    announce(app, room);
}

void room_view_draw(App *app, RoomView room, Canvas *canvas)
{
    const LayoutHints hints = game_view_hints(app, &room.live->session, locals_of(room));
    game_layout_draw(canvas, &app->scene, &hints);
}
