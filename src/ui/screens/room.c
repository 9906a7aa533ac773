#include "ui/screens/room.h"

#include "room/choices.h"
#include "text/utf8.h"
#include "ui/screens/help.h"
#include "ui/screens/invitation.h"
#include "ui/screens/lobby_view.h"
#include "ui/screens/play.h"
#include "ui/screens/room_view.h"

#define NEWS_SECONDS 3.0

typedef struct {
    Client client;
    RoomScreenOptions options;
    List list;      /* the lobby's */
    Lobby seen;     /* as it was at the last frame */
    uint64_t heard; /* likewise */
    bool probing;   /* the room waits to hear that the terminal answers */
    char news[SCENE_TEXT_SIZE];
    double news_until;
} RoomScreen;

static bool is_ready(const RoomCopy *room)
{
    return room->lobby.players[room->seat].ready;
}

/* Until a player is ready, the arrows work the lobby's list. */
static bool choose(RoomScreen *screen, const App *app, const Event *event)
{
    const RoomCopy *room = &screen->client.room;
    if (room->lobby.playing || is_ready(room))
        return false;
    const ListResult result = list_event(&screen->list, app, event);
    const Row *row = &screen->list.rows[screen->list.selected];
    if (result == LIST_NEXT || result == LIST_PREVIOUS)
        client_request(&screen->client, (Request){REQUEST_CHOOSE, .choice = (LobbyChoice)row->kind,
                                                  .backwards = result == LIST_PREVIOUS});
    else if (result == LIST_CHOSEN)
        client_request(&screen->client, (Request){REQUEST_READY});
    return result != LIST_IGNORED && result != LIST_BACK;
}

/* Whether the event is for the room. */
static bool ask(RoomScreen *screen, App *app, const Event *event)
{
    const RoomCopy *room = &screen->client.room;
    const int common = app_action(app, COMMON_ACTIONS, event);
    Request request = {REQUEST_INPUT, {INPUT_LET_GO}};
    if (room->seat == NO_SEAT || app_too_small(app))
        return false;
    if (choose(screen, app, event))
        return true;
    if (event->kind != EVENT_FOCUS_LOST &&
        game_view_translate(app, room_game_view(room), event, &request.input) == NO_SEAT) {
        if (common != COMMON_PAUSE && !common_confirms(common))
            return false;
        const bool pauses = common == COMMON_PAUSE && (is_ready(room) || !room->lobby.playing);
        request.kind = pauses ? REQUEST_PAUSE : REQUEST_READY;
        if (common == COMMON_PAUSE && choices_may_give_up(&room->lobby, &room->live.session))
            request.kind = REQUEST_LOBBY;
    }
    client_request(&screen->client, request);
    app->prompted = false; /* there is nothing new to show until the room has answered */
    return true;
}

static Transition handle(void *self, App *app, const Event *event)
{
    RoomScreen *screen = self;
    const RoomCopy *room = &screen->client.room;
    const Session *session = &room->live.session;
    const int common = app_action(app, COMMON_ACTIONS, event);
    Error error;
    if (session->game && ask(screen, app, event))
        return go(GO_NOWHERE);
    if (session->game && common == COMMON_HELP)
        return go_into(app, help_for_game(app, session->game, seat_bit(0), &error), &error);
    if (session->game && common == COMMON_SAVE && room->lobby.paused)
        play_export(app, session);
    return go(common == COMMON_MENU ? GO_BACK : GO_UNHANDLED);
}

static Transition leave(const RoomScreen *screen, App *app, Error *error)
{
    const bool broken = error->message[0];
    if (broken && !screen->options.from_menu)
        return go_fail(app, error);
    if (screen->client.farewell == FAREWELL_REPLACED)
        error_set(error, "your seat has been taken over from another terminal");
    else if (!broken && screen->options.ending)
        error_set(error, "%s", screen->options.ending);
    else if (!broken && app->venue != VENUE_HOME)
        error_set(error, "Your opponent has left.");
    else if (!broken && screen->client.farewell == FAREWELL_NONE)
        error_set(error, "the line to the room was lost");
    else if (!broken)
        error_set(error, "the room has closed");
    if (screen->options.from_menu) {
        app_notify(app, "%s", error->message);
        return go(GO_BACK);
    }
    app_warn(app, error); /* that is how a room ends, and no failure */
    return go(GO_QUIT);
}

/* A line that stalls is no news: the game goes on just as well. */
static void tell_news(RoomScreen *screen, double now)
{
    const RoomCopy *room = &screen->client.room;
    const SeatSet before = lobby_connected(&screen->seen);
    const SeatSet after = lobby_connected(&room->lobby);
    const int seat = seats_first(before ^ after);
    if (seat == NO_SEAT || !screen->seen.playing || room->lobby.paused)
        return;
    utf8_format(screen->news, sizeof screen->news, "%s has %s", room->lobby.players[seat].name,
                seats_have(after, seat) ? "joined" : "left");
    screen->news_until = now + NEWS_SECONDS;
}

static void take_frame(RoomScreen *screen, App *app)
{
    RoomCopy *room = &screen->client.room;
    if (screen->options.person[0])
        session_name_people(&room->live.session, screen->options.person);
    tell_news(screen, app->now);
    screen->seen = room->lobby;
    if (room->lobby.playing)
        screen->list.count = 0;
    else
        lobby_view_fill(&screen->list, room);
    app->prompted = app->prompted || room->heard != screen->heard;
    screen->heard = room->heard;
    if (room->probed) {
        screen->probing = true;
        app->probing = app->terminal_answers;
    }
    room->probed = screen->client.changed = false;
    app->stale = true;
}

static bool moving(const void *self, const App *app)
{
    (void)app;
    return client_moving(&((const RoomScreen *)self)->client);
}

static Transition advance(void *self, App *app, bool on_top)
{
    RoomScreen *screen = self;
    Error error;
    (void)on_top;
    app->stale = app->stale || moving(screen, app);
    if (!client_advance(&screen->client, app->now, &error))
        return leave(screen, app, &error);
    if (screen->client.changed)
        take_frame(screen, app);
    if (screen->probing && !app->probing) {
        screen->probing = false;
        client_request(&screen->client, (Request){REQUEST_ALIVE});
    }
    if (screen->news[0] && app->now >= screen->news_until) {
        screen->news[0] = '\0';
        app->stale = true;
    }
    return go(GO_NOWHERE);
}

static void add_polls(const void *self, PollSet *polls)
{
    const RoomScreen *screen = self;
    client_add_polls(&screen->client, polls);
    if (screen->news[0])
        poll_set_until(polls, screen->news_until);
}

static void interrupt(void *self, App *app, Interruption cause)
{
    RoomScreen *screen = self;
    const bool stalled = cause == INTERRUPT_STALLED;
    client_request(&screen->client, (Request){stalled ? REQUEST_STALLED : REQUEST_PAUSE});
    if (stalled) /* so that the room hears when the line is back */
        screen->probing = app->probing = true;
}

static void draw(void *self, App *app, Canvas *canvas)
{
    RoomScreen *screen = self;
    const RoomCopy *room = &screen->client.room;
    if (!room->live.session.game)
        canvas_centre(canvas, (Rect){0, canvas->height / 2, canvas->width, 1}, pen(ROLE_PLAIN),
                      "Joining...");
    else if (room->lobby.playing)
        room_view_draw(app, canvas, room, screen->news);
    else
        lobby_view_draw(app, canvas, room, &screen->list, screen->options.label);
}

static void put_name_option(const App *app, Buffer *out)
{
    if (app->name.chosen) {
        buffer_put(out, " --name ");
        buffer_shell(out, app->name.text);
    }
}

static void close_room(void *self, App *app, bool last)
{
    Client *client = &((RoomScreen *)self)->client;
    Buffer words = {0};
    client_leave(client);
    if (client->farewell == FAREWELL_SAVED && client_shares_home(client)) {
        buffer_put(&words, "Saved. `spaceballs host --from latest");
        put_name_option(app, &words);
        buffer_put(&words, "` goes on from here.");
    } else if (client->farewell == FAREWELL_SAVED) {
        buffer_put(&words, "Saved, for the host's `spaceballs host --from latest`.");
    } else if (client->farewell == FAREWELL_OPEN && client->room.seat != NO_SEAT &&
               client->room.lobby.code[0]) {
        buffer_put(&words, "The room goes on. To come back: ");
        invitation_command(app, client->room.lobby.code, &words);
        put_name_option(app, &words);
    }
    if (words.size > 0) {
        app_notify(app, "%s", buffer_text(&words));
        if (last) /* as a notice, it is known to be printable */
            buffer_printf(&app->exit_messages, "%s\n", app->notice);
    }
    buffer_free(&words);
    client_close(client);
}

static const ScreenType ROOM = {handle, draw, advance, moving, add_polls, interrupt, close_room};

Screen room_screen(App *app, Client *client, const RoomScreenOptions *options, Error *error)
{
    const Screen screen = screen_new(&ROOM, sizeof(RoomScreen), error);
    RoomScreen *self = screen.self;
    if (!self) {
        client_close(client);
        return screen;
    }
    self->client = *client;
    self->client.paths = &app->paths;
    self->client.options = play_autosave_options(app, (PlayOptions){0});
    self->options = *options;
    return screen;
}
