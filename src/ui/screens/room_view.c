#include "ui/screens/room_view.h"

#include "room/choices.h"
#include "text/utf8.h"

static SeatSet own_seats(const RoomCopy *room)
{
    return room->seat == NO_SEAT ? 0 : seat_bit(room->seat);
}

GameView room_game_view(const RoomCopy *room)
{
    return (GameView){&room->live.session, &room->live.effects, own_seats(room)};
}

static const char *first_name(const RoomCopy *room, SeatSet seats)
{
    return room->lobby.players[seats_first(seats)].name;
}

/* To one of two, the other is the opponent. */
static const char *name_of(const RoomCopy *room, SeatSet seats)
{
    const bool pair = room->seat != NO_SEAT && !game_substitute(room->live.session.game);
    return pair ? "your opponent" : first_name(room, seats);
}

Caption room_view_waiting(const RoomCopy *room)
{
    const Lobby *lobby = &room->lobby;
    const SeatSet others = ~own_seats(room);
    const SeatSet ready = lobby_ready(lobby);
    const SeatSet unready = lobby_seats(lobby, PRESENCE_HERE) & ~ready & others;
    const SeatSet gone = lobby_seats(lobby, PRESENCE_GONE);
    const SeatSet stalled = lobby_seats(lobby, PRESENCE_STALLED) & others;
    const bool needs_all =
        !game_substitute(room->live.session.game) && (lobby->playing || lobby->opponent == 0);
    const bool waits = room->seat == NO_SEAT || seats_have(ready, room->seat);
    Caption caption = {0};
    if (needs_all && gone && !lobby->resumed)
        scene_caption(&caption, ROLE_WARNING, "%s has dropped out", first_name(room, gone));
    else if (needs_all && stalled)
        scene_caption(&caption, ROLE_WARNING, "%s's line has stalled", first_name(room, stalled));
    else if (needs_all && (gone || (!lobby->playing && lobby_seats(lobby, PRESENCE_NONE))))
        scene_caption(&caption, ROLE_ACCENT, "Waiting for %s",
                      lobby->code[0] ? "an opponent" : "another visitor");
    else if (waits && seats_count(unready) > 1)
        scene_caption(&caption, ROLE_ACCENT, "waiting for %d players", seats_count(unready));
    else if (waits && unready)
        scene_caption(&caption, ROLE_ACCENT, "waiting for %s", name_of(room, unready));
    else if (seats_count(ready & others) > 1)
        scene_caption(&caption, ROLE_ACCENT, "%d players are ready", seats_count(ready & others));
    else if (ready & others)
        scene_caption(&caption, ROLE_ACCENT, "%s is ready", name_of(room, ready & others));
    return caption;
}

const char *room_view_agreement(const RoomCopy *room)
{
    const Session *session = &room->live.session;
    return session_over(session) ? session->game->outcome(session->state).again : "I am ready";
}

static void announce_stop(App *app, const RoomCopy *room, const char *key)
{
    Scene *scene = &app->scene;
    char pause_key[KEY_NAME_SIZE];
    const Lobby *lobby = &room->lobby;
    const Caption waiting = room_view_waiting(room);
    if (lobby->paused) {
        scene_clear_banner(scene);
        scene_banner(scene, ROLE_ACCENT, "PAUSED");
    }
    if (waiting.text[0])
        scene_banner(scene, waiting.role, "%s", waiting.text);
    if (lobby->paused && lobby->code[0] &&
        (lobby_seats(lobby, PRESENCE_GONE) || lobby_seats(lobby, PRESENCE_STALLED))) {
        scene_banner(scene, ROLE_FAINT, "the way back in:");
        scene_banner(scene, ROLE_FUEL, "spaceballs join %s", lobby->code);
    }
    if (room->seat != NO_SEAT && !lobby->players[room->seat].ready)
        scene_banner(scene, ROLE_PLAIN, "%s: %s", key, room_view_agreement(room));
    keymap_key_name(&app->settings.keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_PAUSE, pause_key);
    if (room->seat != NO_SEAT && choices_may_give_up(lobby, &room->live.session))
        scene_banner(scene, ROLE_FAINT, "%s: to the lobby", pause_key);
}

static void announce(App *app, const RoomCopy *room)
{
    Scene *scene = &app->scene;
    char key[KEY_NAME_SIZE];
    keymap_key_name(&app->settings.keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_CONFIRM, key);
    if (room->lobby.paused || session_over(&room->live.session)) {
        announce_stop(app, room, key);
        return;
    }
    game_view_announce(app, &room->live, own_seats(room));
    if (room->seat != NO_SEAT && !room->lobby.players[room->seat].ready) {
        scene_clear_banner(scene);
        scene->banner_at_edge = true;
        scene_banner(scene, ROLE_ACCENT, "A pilot flies for you");
        scene_banner(scene, ROLE_PLAIN, "%s: take over", key);
    }
}

/* A game that is broadcast has nobody in its lobby, and may take itself for a demo. */
static void name_watched(const RoomCopy *room, Caption *title)
{
    const Session *session = &room->live.session;
    const int person = seats_first(session_people(session));
    if (lobby_seats(&room->lobby, PRESENCE_NONE) == seat_bit(session->seat_count) - 1 &&
        person != NO_SEAT)
        scene_caption(title, title->role, "watching %s", session->seats[person].name);
    else
        utf8_append(title->text, SCENE_TEXT_SIZE, " · watching");
}

void room_view_draw(App *app, Canvas *canvas, const RoomCopy *room, const char *news)
{
    const GameView view = room_game_view(room);
    LayoutHints hints = game_view_hints(app, view);
    Scene *scene = &app->scene;
    game_view_compose(app, view, app_layout(app).arena.height);
    announce(app, room);
    if (room->seat == NO_SEAT) {
        name_watched(room, &scene->title);
        hints.bar = (Hints){0};
        hints_add_common(&hints.bar, &app->settings.keymap, COMMON_QUIT, NULL);
        hints_add_common(&hints.bar, &app->settings.keymap, COMMON_MENU, NULL);
    }
    if (news[0])
        scene_caption(&scene->advice, ROLE_ACCENT, "%s", news);
    game_layout_draw(canvas, scene, &hints);
}
