#include "ui/game/room.h"

#include "room/lobby.h"
#include "text/utf8.h"
#include "ui/game/game_screen.h"
#include "ui/game/lobby_view.h"
#include "ui/game/logbook.h"
#include "ui/screens/help.h"

#define NOTICE_SECONDS 3.0

/* The lobby's list ignores keys until the player has stopped steering. It does so for this long
 * after a key in play. */
#define PLAY_QUIET_SECONDS 1.5

/* Each key that the list ignores makes it ignore others for this long, which outlasts a key's delay
 * before it repeats. */
#define LOBBY_QUIET_SECONDS 0.7

typedef struct {
    GameScreen screen;
    Client client;
    RoomScreenOptions options;
    List list;              /* the lobby's choices */
    Lobby seen;             /* the lobby at the previous frame */
    uint64_t request_count; /* RoomCopy.request_count at the previous frame */
    bool probing;           /* the room awaits word that the terminal answers */
    bool under_way;         /* this screen has seen the round before its end */
    Logbook logbook;
    double list_ignores_until;
    char notice[SCENE_TEXT_SIZE];
    double notice_until;
} RoomScreen;

/* Returns whether the event may be a steering key that is left over from play. */
static bool is_left_over(RoomScreen *screen, const Event *event)
{
    const App *app = screen->screen.app;
    const bool playing = screen->client.room.lobby.playing;
    if ((!event_is_key_down(event) && event->kind != EVENT_REPEAT) ||
        app_action(app, COMMON_ACTIONS, event) >= 0 ||
        (!playing && app->now >= screen->list_ignores_until))
        return false;
    screen->list_ignores_until = app->now + (playing ? PLAY_QUIET_SECONDS : LOBBY_QUIET_SECONDS);
    return true;
}

/* Until a player is ready, the arrows work the lobby's list. */
static Transition handle(GameScreen *base, const Event *event)
{
    RoomScreen *screen = (RoomScreen *)base;
    const RoomCopy *room = &screen->client.room;
    if (is_left_over(screen, event) || room->seat == NO_SEAT || room->lobby.playing ||
        room->lobby.players[room->seat].ready)
        return go(GO_UNHANDLED);
    const ListResult result = list_event(&screen->list, base->app, event);
    const Row *row = &screen->list.rows[screen->list.selected];
    if (result == LIST_NEXT || result == LIST_PREVIOUS)
        client_request(&screen->client, (Request){REQUEST_CHOOSE, .choice = (LobbyChoice)row->kind,
                                                  .backwards = result == LIST_PREVIOUS});
    else if (result == LIST_CHOSEN)
        client_request(&screen->client, (Request){REQUEST_READY});
    return go(result == LIST_IGNORED || result == LIST_BACK ? GO_UNHANDLED : GO_NOWHERE);
}

static void put_name_option(const App *app, Buffer *out)
{
    if (app->name.chosen) {
        buffer_put(out, " --name ");
        buffer_shell(out, app->name.text);
    }
}

static void put_resume_command(const Client *client, const App *app, Buffer *out)
{
    if (!client_shares_folder(client)) {
        buffer_put(out, "The host's `spaceballs host --from latest` goes on from here.");
        return;
    }
    buffer_put(out, "`spaceballs host --from latest");
    put_name_option(app, out);
    buffer_put(out, "` goes on from here.");
}

/* Explains a connection that closed with no farewell, as it does when the room's process is
 * killed. */
static void explain_loss(const Client *client, const App *app, Error *error)
{
    Buffer saved = {0};
    if (client->room.lobby.saved) {
        buffer_put(&saved, ". The game is saved. ");
        put_resume_command(client, app, &saved);
    }
    error_set(error, "the connection to the room was lost; its process may have been killed%s",
              buffer_text(&saved));
    buffer_free(&saved);
}

static void explain_giving_up(const RoomCopy *room, Error *error)
{
    const SeatSet awaited = lobby_awaited(&room->lobby, &room->session);
    const char *name = awaited ? room->lobby.players[seats_first(awaited)].name : "";
    if (awaited & frame_own_seats(room))
        error_set(error, "You were away for too long, so the game is over.");
    else
        error_set(error, "%s has not come back.", name[0] ? name : "Your opponent");
}

/* `error` has a message if the room has sent something malformed. */
static Transition leave(const RoomScreen *screen, App *app, Error *error)
{
    const Client *client = &screen->client;
    const bool failed = client->farewell == FAREWELL_NONE;
    const bool explained = error->message[0];
    if (client->farewell == FAREWELL_REPLACED)
        error_set(error, "your seat has been taken over from another terminal");
    else if (!explained && !failed && client->room.lobby.wait_seconds == 1)
        explain_giving_up(&client->room, error);
    else if (!explained && failed && !screen->options.person[0])
        explain_loss(client, app, error);
    else if (!explained)
        error_set(error, "%s",
                  screen->options.ending ? screen->options.ending : "the room has closed");
    if (screen->options.from_menu) {
        app_notify(app, "%s", error->message);
        return go(GO_BACK);
    }
    if (failed)
        return go_fail(app, error);
    app_warn(app, error);
    return go(GO_QUIT);
}

/* A stalled connection is not announced, since the game goes on regardless. */
static void announce_join_or_leave(RoomScreen *screen, double now)
{
    const RoomCopy *room = &screen->client.room;
    const SeatSet before = lobby_connected(&screen->seen);
    const SeatSet after = lobby_connected(&room->lobby);
    const int seat = seats_first(before ^ after);
    if (seat == NO_SEAT || !screen->seen.playing || room->lobby.paused)
        return;
    utf8_format(screen->notice, sizeof screen->notice, "%s has %s", room->lobby.players[seat].name,
                seats_have(after, seat) ? "joined" : "left");
    screen->notice_until = now + NOTICE_SECONDS;
}

static void record_result(RoomScreen *screen, App *app)
{
    const RoomCopy *room = &screen->client.room;
    const bool over = session_over(&room->session);
    /* A player is no longer ready once the game is over, so that goes by the frame before. */
    const Lobby *lobby = over ? &screen->seen : &room->lobby;
    if (screen->under_way && room->seat != NO_SEAT && lobby->players[room->seat].ready)
        logbook_update(&screen->logbook, app, &room->session, room->seat);
    if (over && screen->under_way && room->seat != NO_SEAT)
        result_store_add_room_game(&app->results, &room->session, room->seat);
    screen->under_way = !over && room->lobby.playing;
}

static void apply_frame(RoomScreen *screen, App *app)
{
    RoomCopy *room = &screen->client.room;
    if (screen->options.person[0])
        session_name_people(&room->session, screen->options.person);
    announce_join_or_leave(screen, app->now);
    record_result(screen, app);
    screen->seen = room->lobby;
    screen->screen.local = frame_own_seats(room);
    if (room->lobby.playing || !room->session.game)
        screen->list.count = 0;
    else
        lobby_view_fill(&screen->list, room);
    app->redraw_at_once = app->redraw_at_once || room->request_count != screen->request_count;
    screen->request_count = room->request_count;
    if (room->probed) {
        screen->probing = true;
        app->query_terminal = app->terminal_answers;
    }
    room->probed = screen->client.changed = false;
    app->needs_redraw = true;
}

static Transition advance(GameScreen *base)
{
    RoomScreen *screen = (RoomScreen *)base;
    Client *client = &screen->client;
    App *app = base->app;
    Error error;
    if (!client_advance(client, app->now, &error))
        return leave(screen, app, &error);
    if (client->asked) /* there is nothing new to show until the room has answered */
        app->redraw_at_once = false;
    if (client->changed)
        apply_frame(screen, app);
    if (client->stalled) /* so that the room is told when the terminal answers again */
        screen->probing = app->query_terminal = true;
    client->stalled = false;
    if (screen->probing && !app->query_terminal) {
        screen->probing = false;
        client_request(&screen->client, (Request){REQUEST_ALIVE});
    }
    if (screen->notice[0] && app->now >= screen->notice_until) {
        screen->notice[0] = '\0';
        app->needs_redraw = true;
    }
    return go(GO_NOWHERE);
}

static void add_polls(const GameScreen *base, PollSet *polls)
{
    const RoomScreen *screen = (const RoomScreen *)base;
    client_add_polls(&screen->client, polls);
    if (screen->notice[0])
        poll_set_until(polls, screen->notice_until);
}

static bool draw_lobby(GameScreen *base, Canvas *canvas)
{
    RoomScreen *screen = (RoomScreen *)base;
    const RoomCopy *room = &screen->client.room;
    if (!room->session.game)
        canvas_centre(canvas, (Rect){0, canvas->height / 2, canvas->width, 1}, pen(ROLE_PLAIN),
                      "Joining...");
    else if (!room->lobby.playing)
        lobby_view_draw(base->app, canvas, room, &screen->list, screen->options.label);
    return !room->session.game || !room->lobby.playing;
}

static void announce_stop(App *app, const RoomCopy *room, const char *key)
{
    Scene *scene = &app->scene;
    char pause_key[KEY_NAME_SIZE];
    const Lobby *lobby = &room->lobby;
    const Caption waiting = lobby_view_waiting(room);
    if (lobby->paused) {
        scene_clear_banner(scene);
        scene_banner(scene, ROLE_ACCENT, "PAUSED");
    }
    if (waiting.text[0])
        scene_banner(scene, waiting.role, "%s", waiting.text);
    if (lobby->kind == ROOM_CHALLENGE && !session_over(&room->session) &&
        (lobby_awaited(lobby, &room->session) & frame_own_seats(room)))
        scene_banner(scene, ROLE_WARNING, "in %d s you lose the round", lobby->wait_seconds);
    else if (lobby->wait_seconds > 0)
        scene_banner(scene, ROLE_PLAIN, "waiting %d s more", lobby->wait_seconds);
    if (lobby->paused && lobby->code[0] &&
        (lobby_seats(lobby, PRESENCE_GONE) || lobby_seats(lobby, PRESENCE_STALLED))) {
        scene_banner(scene, ROLE_FAINT, "the way back in:");
        scene_banner(scene, ROLE_FUEL, "spaceballs join %s", lobby->code);
    }
    if (room->seat != NO_SEAT && !lobby->players[room->seat].ready)
        scene_banner(scene, ROLE_PLAIN, "%s: %s", key, lobby_view_ready_label(room));
    keymap_key_name(&app->settings.keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_PAUSE, pause_key);
    if (room->seat != NO_SEAT && lobby_may_stop_waiting(lobby, &room->session))
        scene_banner(scene, ROLE_FAINT, "%s: to the lobby", pause_key);
}

static void announce(App *app, const RoomCopy *room)
{
    Scene *scene = &app->scene;
    char key[KEY_NAME_SIZE];
    keymap_key_name(&app->settings.keymap, COMMON_ACTIONS, WHOLE_KEYBOARD, COMMON_CONFIRM, key);
    if (room->silent) {
        scene_clear_banner(scene);
        scene_banner(scene, ROLE_WARNING, "THE ROOM DOES NOT ANSWER");
        scene_banner(scene, ROLE_PLAIN, "Its process may be stopped.");
        scene_banner(scene, ROLE_PLAIN, "Play goes on when it answers.");
        return;
    }
    if (room->lobby.paused || session_over(&room->session)) {
        announce_stop(app, room, key);
        return;
    }
    game_view_announce(app, &room->live, frame_own_seats(room));
    if (room->seat != NO_SEAT && !room->lobby.players[room->seat].ready) {
        scene_clear_banner(scene);
        scene->banner_instructs = true;
        scene_banner(scene, ROLE_ACCENT, "A pilot flies for you");
        scene_banner(scene, ROLE_PLAIN, "%s: take over", key);
    }
}

/* A broadcast game has an empty lobby and may be titled as a demo, so its player's name replaces
 * the title. */
static void title_for_spectator(const RoomCopy *room, Caption *title)
{
    const Session *session = &room->session;
    const int person = seats_first(session_people(session));
    if (lobby_seats(&room->lobby, PRESENCE_NONE) == seat_bit(session->seat_count) - 1 &&
        person != NO_SEAT)
        scene_caption(title, title->role, "watching %s", session->seats[person].name);
    else
        utf8_append(title->text, SCENE_TEXT_SIZE, " · watching");
}

static void annotate(const GameScreen *base, LayoutHints *hints)
{
    const RoomScreen *screen = (const RoomScreen *)base;
    const RoomCopy *room = &screen->client.room;
    App *app = base->app;
    logbook_draw(&screen->logbook, &room->session, &app->scene);
    help_reword_hints(&room->session, &hints->left);
    announce(app, room);
    if (room->seat == NO_SEAT) {
        title_for_spectator(room, &app->scene.title);
        hints->bar = (Hints){0};
        hints_add_common(&hints->bar, &app->settings.keymap, COMMON_QUIT, NULL);
        hints_add_common(&hints->bar, &app->settings.keymap, COMMON_MENU, NULL);
    }
    if (screen->notice[0])
        scene_caption(&app->scene.advice, ROLE_ACCENT, "%s", screen->notice);
}

static void close_room(GameScreen *base, bool last)
{
    Client *client = &((RoomScreen *)base)->client;
    App *app = base->app;
    Buffer words = {0};
    if (app->line != LINE_LOST || client->room.lobby.kind == ROOM_FRIENDS)
        client_leave(client); /* otherwise the room takes the player to have dropped out */
    if (client->farewell == FAREWELL_SAVED ||
        (client->room.silent && client->room.lobby.saved && client->fd >= 0)) {
        buffer_put(&words, "Saved. ");
        put_resume_command(client, app, &words);
    } else if (client->farewell == FAREWELL_OPEN && client->room.seat != NO_SEAT &&
               client->room.lobby.code[0]) {
        buffer_put(&words, "The room goes on. To come back: ");
        lobby_view_put_invitation(app, client->room.lobby.code, &words);
        put_name_option(app, &words);
    }
    if (words.size > 0) {
        app_notify(app, "%s", buffer_text(&words));
        if (last) /* app_notify() has made the text printable */
            buffer_printf(&app->exit_messages, "%s\n", app->notice);
    }
    buffer_free(&words);
    client_close(client);
}

Screen room_screen(App *app, Client *client, const RoomScreenOptions *options, Error *error)
{
    static const GameMode mode = {handle, advance, add_polls, draw_lobby, annotate, close_room};
    const Screen screen = game_screen_new(app, &mode, sizeof(RoomScreen), error);
    RoomScreen *self = screen.self;
    if (!self) {
        client_close(client);
        return screen;
    }
    self->client = *client;
    client_follow(&self->client, &app->paths);
    game_screen_show(&self->screen, &self->client.room.live, true);
    self->options = *options;
    return screen;
}
