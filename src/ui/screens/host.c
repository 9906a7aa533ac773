#include "ui/screens/host.h"

#include "room/host.h"
#include "store/autosave.h"
#include "text/utf8.h"
#include "ui/screens/room_view.h"

typedef struct {
    LiveGame live;
    Autosave autosave;
    Host host;
    char label[SCENE_TEXT_SIZE];
} HostScreen;

static RoomView room_view_of(HostScreen *screen)
{
    return (RoomView){&screen->live, &screen->host.lobby, screen->host.seat};
}

static void stepped(void *autosave, const Session *session)
{
    autosave_touch(autosave); /* both have said that they are ready */
    autosave_step(autosave, session);
}

static void interrupt(void *self, App *app, Interruption cause)
{
    HostScreen *screen = self;
    Host *host = &screen->host;
    host_request(host, host->seat, room_view_interruption(cause));
    host->next_frame = 0; /* the guest hears of it before a suspension */
    host_advance(host, app->now);
    autosave_flush(&screen->autosave, &screen->live.session);
}

static Transition handle(void *self, App *app, const Event *event)
{
    HostScreen *screen = self;
    Request request;
    if (room_view_request(app, room_view_of(screen), event, &request)) {
        host_request(&screen->host, screen->host.seat, request);
    } else if (app_action(app, COMMON_ACTIONS, event) == COMMON_SAVE) {
        if (screen->live.clock.paused)
            play_export(app, &screen->autosave, &screen->live.session);
    } else {
        return room_view_common_key(app, room_view_of(screen), event);
    }
    return go(GO_NOWHERE);
}

static Transition advance(void *self, App *app, bool on_top)
{
    HostScreen *screen = self;
    Host *host = &screen->host;
    (void)on_top;
    host_advance(host, app->now);
    autosave_advance(&screen->autosave, &screen->live, app->now);
    app->stale = app->stale || host->changed;
    host->changed = false;
    if (app->kiosk && host->had_guest && !host->lobby.seated) { /* a visitor has no way back in */
        app_notify(app, "Your opponent has left.");
        return go(GO_BACK);
    }
    return go(GO_NOWHERE);
}

static bool moving(const void *self, const App *app)
{
    (void)app;
    return live_game_moving(&((const HostScreen *)self)->live);
}

static void add_polls(const void *self, PollSet *polls)
{
    const HostScreen *screen = self;
    host_add_polls(&screen->host, polls);
    autosave_add_polls(&screen->autosave, &screen->live, polls);
}

static void invite(const HostScreen *screen, const App *app, Scene *scene)
{
    const Host *host = &screen->host;
    scene_clear_banner(scene);
    if (app->kiosk) {
        scene_banner(scene, ROLE_ACCENT, "Waiting for another visitor");
        return;
    }
    if (host->had_guest)
        scene_banner(scene, ROLE_WARNING, "Your opponent has dropped out");
    else
        scene_banner(scene, ROLE_ACCENT, "Waiting for an opponent");
    scene_banner(scene, ROLE_PLAIN,
                 "To %s, on this machine:", host->had_guest ? "come back" : "join");
    scene_banner(scene, ROLE_FUEL, "spaceballs join %s", host->listener.code.text);
    if (screen->label[0] && !host->had_guest)
        scene_banner(scene, ROLE_FAINT, "%s", screen->label);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    HostScreen *screen = self;
    room_view_compose(app, room_view_of(screen));
    if (app->kiosk ? !screen->host.lobby.seated : host_vacant(&screen->host))
        invite(screen, app, &app->scene);
    room_view_draw(app, room_view_of(screen), canvas);
}

static void close_host(void *self, App *app, bool last)
{
    HostScreen *screen = self;
    static const char saved[] = "Saved. `spaceballs host --from latest` goes on from here.";
    host_close(&screen->host);
    if (autosave_close(&screen->autosave, &screen->live.session)) {
        if (last)
            buffer_printf(&app->exit_messages, "%s\n", saved);
        app_notify(app, "%s", saved);
    }
    live_game_close(&screen->live);
}

static const ScreenType HOST = {handle, draw, advance, moving, add_polls, interrupt, close_host};

static bool seat_people(const App *app, Session *session, Error *error)
{
    if (session->seat_count != ROOM_SEATS)
        return error_set(error, "only a duel can be hosted, and this is %s", session->game->title);
    for (int seat = 0; seat < ROOM_SEATS; seat++)
        if (session->seats[seat].pilot.kind != PILOT_PERSON &&
            !session_hand_over(session, seat, settings_person(&app->settings), error))
            return false;
    return true;
}

/* Takes over the session and the listener, even if it fails. */
static Screen open_screen(App *app, Session *session, Listener *listener, PlayOptions options,
                          Error *error)
{
    const int seat = int_max(0, seats_first(session_people(session)));
    const Screen screen = seat_people(app, session, error)
                              ? screen_new(&HOST, sizeof(HostScreen), error)
                              : (Screen){0};
    HostScreen *self = screen.self;
    if (!self) {
        listener_close(listener);
        session_close(session);
        return screen;
    }
    const bool opened =
        live_game_open(&self->live, session, error) &&
        play_open_autosave(app, &self->autosave, &self->live.session, options, error);
    utf8_format(self->label, sizeof self->label, "%s", options.label ? options.label : "");
    self->host.listener = *listener;
    host_start(&self->host, &self->live, seat);
    self->live.observer = (StepObserver){stepped, &self->autosave};
    return opened ? screen : screen_close(screen, app, false);
}

Screen host_screen(App *app, Session *session, PlayOptions options, Error *error)
{
    Listener listener;
    if (listener_open(&listener, error))
        return open_screen(app, session, &listener, options, error);
    session_close(session);
    return (Screen){0};
}

Screen host_visitor_screen(App *app, const Setup *setup, Listener *listener, Error *error)
{
    Session session;
    if (session_start(&session, setup, error))
        return open_screen(app, &session, listener, (PlayOptions){0}, error);
    listener_close(listener);
    return (Screen){0};
}
