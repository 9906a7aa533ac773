#include "ui/screens/host.h"

#include "room/host.h"
#include "store/autosave.h"
#include "ui/screens/menu.h"
#include "ui/screens/room_view.h"

typedef struct {
    LiveGame live;
    Autosave autosave;
    Host host;
} HostScreen;

static RoomView room_view_of(HostScreen *screen)
{
    return (RoomView){&screen->live, &screen->host.lobby, screen->host.seat};
}

static void stepped(void *autosave, const Session *session)
{
    autosave_step(autosave, session);
}

static bool handle(void *self, App *app, const Event *event)
{
    HostScreen *screen = self;
    Request request;
    if (room_view_request(app, room_view_of(screen), event, &request))
        host_request(&screen->host, screen->host.seat, request);
    else if (app_action(app, COMMON_ACTIONS, event) == COMMON_SAVE)
        play_export(app, &screen->autosave, &screen->live.session);
    else
        return room_view_common_key(app, screen, screen->live.session.game, event);
    return true;
}

static bool advance(void *self, App *app)
{
    HostScreen *screen = self;
    Host *host = &screen->host;
    host_advance(host, app->now);
    app->stale = app->stale || host->changed;
    host->changed = false;
    if (app->kiosk && host->had_guest && !host->lobby.seated) { /* a visitor has no way back in */
        app_notify(app, "Your opponent has left.");
        menu_return(app, screen);
    }
    return live_game_moving(&screen->live);
}

static void polls(const void *self, PollSet *polls)
{
    host_add_polls(&((const HostScreen *)self)->host, polls);
}

static void interrupt(void *self, App *app, Interruption cause)
{
    Host *host = &((HostScreen *)self)->host;
    host_request(host, host->seat, room_view_interruption(cause));
    host->next_frame = 0; /* the guest hears of it before a suspension */
    host_advance(host, app->now);
}

static void invite(const Host *host, const App *app, Scene *scene)
{
    scene->banner_count = 0;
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
}

static void draw(void *self, App *app, Canvas *canvas)
{
    HostScreen *screen = self;
    room_view_compose(app, room_view_of(screen));
    if (app->kiosk ? !screen->host.lobby.seated : host_vacant(&screen->host))
        invite(&screen->host, app, &app->scene);
    room_view_draw(app, room_view_of(screen), canvas);
}

static void close_host(void *self, App *app)
{
    HostScreen *screen = self;
    (void)app;
    autosave_close(&screen->autosave, &screen->live.session);
    host_close(&screen->host);
    live_game_close(&screen->live);
}

static const ScreenType HOST = {handle, advance, polls, interrupt, draw, close_host};

static bool seat_people(const App *app, Session *session, int *own, Error *error)
{
    if (session->game->seat_count != SEATS_MAX)
        return error_set(error, "only a duel can be hosted, and this is %s", session->game->title);
    *own = session->seats[0].pilot.kind != PILOT_PERSON &&
           session->seats[1].pilot.kind == PILOT_PERSON;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (session->seats[seat].pilot.kind != PILOT_PERSON &&
            !session_seat(session, seat, app_person(app), error))
            return false;
    return true;
}

bool hosting_open(App *app, Session *session, PlayOptions options, Error *error)
{
    Listener listener = {.fd = -1};
    int seat = 0;
    const bool ready = seat_people(app, session, &seat, error) &&
                       (app->kiosk ? listener_open_kiosk : listener_open)(&listener, error);
    HostScreen *screen = ready ? app_push(app, &HOST, sizeof *screen) : NULL;
    if (!screen) {
        if (ready)
            listener_close(&listener);
        session_close(session);
        return false;
    }
    screen->host.listener = listener;
    const bool opened =
        live_game_open(&screen->live, session, error) &&
        play_open_autosave(app, &screen->autosave, &screen->live.session, options, error);
    host_start(&screen->host, &screen->live, seat);
    screen->live.observer = (StepObserver){stepped, &screen->autosave};
    if (!opened)
        app_pop(app, screen);
    return opened;
}
