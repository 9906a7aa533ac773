#include "ui/screens/hosting.h"

#include "link/host.h"
#include "store/keeper.h"
#include "ui/screens/menu.h"
#include "ui/screens/versus.h"

typedef struct {
    Table table;
    Keeper keeper;
    Host host;
} Hosting;

static Versus versus_of(Hosting *hosting)
{
    return (Versus){&hosting->table, &hosting->host.lobby, hosting->host.seat};
}

static void stepped(void *keeper, const Session *session)
{
    keeper_step(keeper, session);
}

static bool handle(void *self, App *app, const Event *event)
{
    Hosting *hosting = self;
    Request request;
    if (versus_request(app, versus_of(hosting), event, &request))
        host_request(&hosting->host, hosting->host.seat, request);
    else if (app_action(app, COMMON_ACTIONS, event) == COMMON_SAVE)
        play_export(app, &hosting->keeper, &hosting->table.session);
    else
        return versus_common_key(app, hosting, hosting->table.session.game, event);
    return true;
}

static bool advance(void *self, App *app)
{
    Hosting *hosting = self;
    Host *host = &hosting->host;
    host_advance(host, app->now);
    app->stale = app->stale || host->changed;
    host->changed = false;
    if (app->kiosk && host->had_guest && !host->lobby.seated) { /* a visitor has no way back in */
        app_notify(app, "Your opponent has left.");
        menu_return(app, hosting);
    }
    return table_moving(&hosting->table);
}

static void waits(const void *self, Waits *waits)
{
    host_waits(&((const Hosting *)self)->host, waits);
}

static void interrupt(void *self, App *app, Interruption cause)
{
    Host *host = &((Hosting *)self)->host;
    host_request(host, host->seat, versus_interruption(cause));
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
    scene_banner(scene, ROLE_FUEL, "spaceballs join %s", host->door.code.text);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Hosting *hosting = self;
    versus_compose(app, versus_of(hosting));
    if (app->kiosk ? !hosting->host.lobby.seated : host_vacant(&hosting->host))
        invite(&hosting->host, app, &app->scene);
    versus_draw(app, versus_of(hosting), canvas);
}

static void close_hosting(void *self, App *app)
{
    Hosting *hosting = self;
    (void)app;
    keeper_close(&hosting->keeper, &hosting->table.session);
    host_close(&hosting->host);
    table_close(&hosting->table);
}

static const ScreenType HOSTING = {handle, advance, waits, interrupt, draw, close_hosting};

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
    Door door = {.listener = -1};
    int seat = 0;
    const bool ready = seat_people(app, session, &seat, error) &&
                       (app->kiosk ? door_open_arcade : door_open)(&door, error);
    Hosting *hosting = ready ? app_push(app, &HOSTING, sizeof *hosting) : NULL;
    if (!hosting) {
        if (ready)
            door_close(&door);
        session_close(session);
        return false;
    }
    hosting->host.door = door;
    const bool opened = table_open(&hosting->table, session, error) &&
                        play_keep(app, &hosting->keeper, &hosting->table.session, options, error);
    host_start(&hosting->host, &hosting->table, seat);
    hosting->table.witness = (Witness){stepped, &hosting->keeper};
    if (!opened)
        app_pop(app, hosting);
    return opened;
}
