#include "ui/screens/joining.h"

#include "room/joiner.h"
#include "ui/picture/hints.h"
#include "ui/screens/guest.h"
#include "ui/screens/host.h"

/* A visitor who has just taken the kiosk's socket needs a moment before it listens. */
#define PAIRING_GAP_SECONDS 0.02

typedef struct {
    Joiner joiner;
    bool asking; /* the joiner is open */
    bool from_menu;
    Setup setup; /* what a visitor hosts; otherwise it has no game */
    double retry_at;
} Joining;

static Transition give_up(const Joining *joining, App *app, const Error *error)
{
    if (!joining->from_menu)
        return go_fail(app, error);
    app_notify(app, "%s", error->message); /* finding nobody is not worth a warning on exit */
    return go(GO_BACK);
}

static Transition give_way(const Joining *joining, App *app, Screen screen, const Error *error)
{
    return screen.self ? (Transition){GO_INSTEAD, screen} : give_up(joining, app, error);
}

/* Whoever gets the kiosk's socket hosts, and whoever finds it taken asks for the other seat. The
 * host frees it once it has a guest, so of a crowd the others then try again. */
static Transition try_to_pair(Joining *joining, App *app)
{
    Listener listener;
    Error error;
    const SocketStatus status = listener_open_kiosk(&listener, &error);
    if (status == SOCKET_LISTENING)
        return give_way(joining, app, host_visitor_screen(app, &joining->setup, &listener, &error),
                        &error);
    if (status != SOCKET_IN_USE)
        return give_up(joining, app, &error);
    joining->asking = joiner_start_kiosk(&joining->joiner, settings_person(&app->settings), &error);
    joining->retry_at = app->now + PAIRING_GAP_SECONDS;
    return go(GO_NOWHERE);
}

static Transition advance(void *self, App *app, bool on_top)
{
    Joining *joining = self;
    Guest guest;
    Error error;
    (void)on_top;
    if (!joining->asking)
        return app->now < joining->retry_at ? go(GO_NOWHERE) : try_to_pair(joining, app);
    const JoinStatus status = joiner_advance(&joining->joiner, app->now, &guest, &error);
    joining->asking = status == JOIN_WAITING;
    if (status == JOIN_SEATED)
        return give_way(joining, app, guest_screen(&guest, joining->from_menu, &error), &error);
    if (status == JOIN_FAILED && !joining->setup.game)
        return give_up(joining, app, &error);
    return go(GO_NOWHERE);
}

static void add_polls(const void *self, PollSet *polls)
{
    const Joining *joining = self;
    if (joining->asking)
        joiner_add_polls(&joining->joiner, polls);
    else
        poll_set_until(polls, joining->retry_at);
}

static Transition handle(void *self, App *app, const Event *event)
{
    const int common = app_action(app, COMMON_ACTIONS, event);
    (void)self;
    return go(common == COMMON_MENU || common == COMMON_PAUSE ? GO_BACK : GO_UNHANDLED);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Hints hints = {0};
    (void)self;
    canvas_centre(canvas, (Rect){0, canvas->height / 2, canvas->width, 1}, pen(ROLE_PLAIN),
                  "Joining...");
    hints_add_common(&hints, &app->settings.keymap, COMMON_MENU, NULL);
    hints_add_common(&hints, &app->settings.keymap, COMMON_QUIT, NULL);
    hints_draw_bar(canvas, (Rect){0, canvas->height - 1, canvas->width, 1}, &hints);
}

static void close_joining(void *self, App *app, bool last)
{
    Joining *joining = self;
    (void)app, (void)last;
    if (joining->asking)
        joiner_close(&joining->joiner);
}

static const ScreenType JOINING = {handle, draw, advance, .add_polls = add_polls,
                                   .close = close_joining};

Screen joining_screen(App *app, const JoinCode *code, bool from_menu, Error *error)
{
    const Screen screen = screen_new(&JOINING, sizeof(Joining), error);
    Joining *joining = screen.self;
    if (!joining || !joiner_start(&joining->joiner, code, settings_person(&app->settings), error))
        return screen_close(screen, app, false);
    joining->asking = true;
    joining->from_menu = from_menu;
    return screen;
}

Screen joining_visitor_screen(const Setup *setup, Error *error)
{
    const Screen screen = screen_new(&JOINING, sizeof(Joining), error);
    if (screen.self)
        *(Joining *)screen.self = (Joining){.from_menu = true, .setup = *setup};
    return screen;
}
