#include "ui/screens/room_view.h"

#include "ui/screens/game_view.h"
#include "ui/screens/help.h"

static GameView view_of(RoomView room)
{
    return (GameView){&room.live->session, &room.live->effects, seat_bit(room.seat)};
}

bool room_view_request(const App *app, RoomView room, const Event *event, Request *request)
{
    const int common = app_action(app, COMMON_ACTIONS, event);
    *request = (Request){REQUEST_INPUT, {INPUT_LET_GO}};
    if (event->kind == EVENT_FOCUS_LOST ||
        game_view_translate(app, view_of(room), event, &request->input) != NO_SEAT)
        return true;
    const bool pauses =
        app_too_small(app) || (common == COMMON_PAUSE && room.lobby->ready[room.seat]);
    request->kind = pauses ? REQUEST_PAUSE : REQUEST_READY;
    return common == COMMON_PAUSE || common_confirms(common);
}

Transition room_view_common_key(App *app, RoomView room, const Event *event)
{
    const int common = app_action(app, COMMON_ACTIONS, event);
    const GameView view = view_of(room);
    Error error;
    if (common == COMMON_HELP)
        return go_into(app, help_for_game(app, view.session->game, view.local, &error), &error);
    return go(common == COMMON_MENU ? GO_BACK : GO_UNHANDLED);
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
            game_view_announce(app, room.live, seat_bit(room.seat));
        return;
    }
    keymap_key_name(&app->settings.keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_CONFIRM, key);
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
    game_view_compose(app, view_of(room), app_layout(app).arena.height);
    announce(app, room);
}

void room_view_draw(App *app, RoomView room, Canvas *canvas)
{
    const LayoutHints hints = game_view_hints(app, view_of(room));
    game_layout_draw(canvas, &app->scene, &hints);
}
