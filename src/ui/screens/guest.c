#include "ui/screens/guest.h"

#include "ui/screens/room_view.h"

typedef struct {
    Guest guest;
    bool from_menu;
} GuestScreen;

static RoomView room_view_of(Guest *guest)
{
    return (RoomView){&guest->live, &guest->lobby, guest->seat};
}

static Transition handle(void *self, App *app, const Event *event)
{
    Guest *guest = &((GuestScreen *)self)->guest;
    Request request;
    if (!guest->live.session.game)
        return go(GO_UNHANDLED);
    if (room_view_request(app, room_view_of(guest), event, &request))
        guest_request(guest, request);
    else if (app_action(app, COMMON_ACTIONS, event) == COMMON_SAVE && guest->live.clock.paused)
        app_notify(app, "Only the host can save this game.");
    else
        return room_view_common_key(app, room_view_of(guest), event);
    return go(GO_NOWHERE);
}

static Transition leave(const GuestScreen *screen, App *app, const Error *error)
{
    const bool host_left = screen->guest.fd < 0;
    if (screen->from_menu) {
        app_notify(app, "%s", host_left ? "Your opponent has left." : error->message);
        return go(GO_BACK);
    }
    if (!host_left)
        return go_fail(app, error);
    app_warn(app, error); /* that is how a room ends, and no failure */
    return go(GO_QUIT);
}

static bool moving(const void *self, const App *app)
{
    (void)app;
    return effects_running(&((const GuestScreen *)self)->guest.live.effects);
}

static Transition advance(void *self, App *app, bool on_top)
{
    GuestScreen *screen = self;
    Guest *guest = &screen->guest;
    Error error;
    (void)on_top;
    app->stale = app->stale || moving(screen, app);
    if (!guest_advance(guest, app->now, &error))
        return leave(screen, app, &error);
    app->stale = app->stale || guest->changed;
    guest->changed = false;
    return go(GO_NOWHERE);
}

static void add_polls(const void *self, PollSet *polls)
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

static void close_guest(void *self, App *app, bool last)
{
    (void)app, (void)last;
    guest_close(&((GuestScreen *)self)->guest);
}

static const ScreenType GUEST = {handle, draw, advance, moving, add_polls, interrupt, close_guest};

Screen guest_screen(Guest *guest, bool from_menu, Error *error)
{
    const Screen screen = screen_new(&GUEST, sizeof(GuestScreen), error);
    if (screen.self)
        *(GuestScreen *)screen.self = (GuestScreen){*guest, from_menu};
    else
        guest_close(guest);
    return screen;
}
