#include "ui/screens/guest.h"

#include "engine/body.h"
#include "ui/screens/room_view.h"

typedef struct {
    Guest guest;
    double clock; /* up to which the effects have aged */
} GuestScreen;

static RoomView room_view_of(Guest *guest)
{
    return (RoomView){&guest->live, &guest->lobby, guest->seat};
}

static bool handle(void *self, App *app, const Event *event)
{
    Guest *guest = &((GuestScreen *)self)->guest;
    const Game *game = guest->live.session.game;
    Request request;
    if (!game)
        return false;
    if (room_view_request(app, room_view_of(guest), event, &request))
        guest_request(guest, request);
    else if (app_action(app, COMMON_ACTIONS, event) == COMMON_SAVE)
        app_notify(app, "Only the host can save this game.");
    else
        return room_view_common_key(app, self, game, event);
    return true;
}

static void leave(GuestScreen *screen, App *app, const Error *error)
{
    const bool host_left = screen->guest.fd < 0;
    if (app->screens[0].self != screen) {
        app_notify(app, "%s", host_left ? "Your opponent has left." : error->message);
        app_pop(app, screen);
    } else if (host_left) { /* which is how a sitting ends, and no failure */
        app_warn(app, error);
        app_quit(app);
    } else {
        app_fail(app, error);
    }
}

static bool advance(void *self, App *app)
{
    GuestScreen *screen = self;
    Guest *guest = &screen->guest;
    Effects *effects = &guest->live.effects;
    const int ticks = (int)lesser((app->now - screen->clock) * TICKS_PER_SECOND, TICKS_PER_SECOND);
    Error error;
    app->stale = app->stale || effects_bursting(effects);
    screen->clock = ticks < TICKS_PER_SECOND ? screen->clock + ticks * TICK_SECONDS : app->now;
    effects_advance(effects, ticks);
    if (!guest_advance(guest, &error))
        leave(screen, app, &error);
    app->stale = app->stale || guest->changed;
    guest->changed = false;
    return effects_bursting(effects);
}

static void polls(const void *self, PollSet *polls)
{
    guest_add_polls(&((const GuestScreen *)self)->guest, polls);
}

static void interrupt(void *self, App *app, Interruption cause)
{
    (void)app;
    guest_request(&((GuestScreen *)self)->guest, room_view_interruption(cause));
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Guest *guest = &((GuestScreen *)self)->guest;
    if (!guest->live.session.game) {
        canvas_centre(canvas, (Rect){0, canvas->height / 2, canvas->width, 1}, pen(ROLE_PLAIN),
                      "Joining...");
        return;
    }
    room_view_compose(app, room_view_of(guest));
    room_view_draw(app, room_view_of(guest), canvas);
}

static void close_guest(void *self, App *app)
{
    (void)app;
    guest_close(&((GuestScreen *)self)->guest);
}

static const ScreenType GUEST = {handle, advance, polls, interrupt, draw, close_guest};

void visiting_open(App *app, Guest *guest)
{
    GuestScreen *screen = app_push(app, &GUEST, sizeof *screen);
    if (screen)
        screen->guest = *guest;
    else
        guest_close(guest);
}
