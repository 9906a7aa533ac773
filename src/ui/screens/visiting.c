#include "ui/screens/visiting.h"

#include "engine/body.h"
#include "ui/screens/versus.h"

typedef struct {
    Guest guest;
    double clock; /* up to which the effects have aged */
} Visiting;

static Versus versus_of(Guest *guest)
{
    return (Versus){&guest->table, &guest->lobby, guest->seat};
}

static bool handle(void *self, App *app, const Event *event)
{
    Guest *guest = &((Visiting *)self)->guest;
    const Game *game = guest->table.session.game;
    Request request;
    if (!game)
        return false;
    if (versus_request(app, versus_of(guest), event, &request))
        guest_request(guest, request);
    else if (app_action(app, COMMON_ACTIONS, event) == COMMON_SAVE)
        app_notify(app, "Only the host can save this game.");
    else
        return versus_common_key(app, self, game, event);
    return true;
}

static void leave(Visiting *visiting, App *app, const Error *error)
{
    const bool host_left = visiting->guest.fd < 0;
    if (app->screens[0].self != visiting) {
        app_notify(app, "%s", host_left ? "Your opponent has left." : error->message);
        app_pop(app, visiting);
    } else if (host_left) { /* which is how a sitting ends, and no failure */
        app_warn(app, error);
        app_quit(app);
    } else {
        app_fail(app, error);
    }
}

static bool advance(void *self, App *app)
{
    Visiting *visiting = self;
    Guest *guest = &visiting->guest;
    Effects *effects = &guest->table.effects;
    const int ticks =
        (int)lesser((app->now - visiting->clock) * TICKS_PER_SECOND, TICKS_PER_SECOND);
    Error error;
    app->stale = app->stale || effects_bursting(effects);
    visiting->clock = ticks < TICKS_PER_SECOND ? visiting->clock + ticks * TICK_SECONDS : app->now;
    effects_advance(effects, ticks);
    if (!guest_advance(guest, &error))
        leave(visiting, app, &error);
    app->stale = app->stale || guest->changed;
    guest->changed = false;
    return effects_bursting(effects);
}

static void waits(const void *self, Waits *waits)
{
    guest_waits(&((const Visiting *)self)->guest, waits);
}

static void interrupt(void *self, App *app, Interruption cause)
{
    (void)app;
    guest_request(&((Visiting *)self)->guest, versus_interruption(cause));
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Guest *guest = &((Visiting *)self)->guest;
    if (!guest->table.session.game) {
        canvas_centre(canvas, (Rect){0, canvas->height / 2, canvas->width, 1}, pen(ROLE_PLAIN),
                      "Joining...");
        return;
    }
    versus_compose(app, versus_of(guest));
    versus_draw(app, versus_of(guest), canvas);
}

static void close_visiting(void *self, App *app)
{
    (void)app;
    guest_close(&((Visiting *)self)->guest);
}

static const ScreenType VISITING = {handle, advance, waits, interrupt, draw, close_visiting};

void visiting_open(App *app, Guest *guest)
{
    Visiting *visiting = app_push(app, &VISITING, sizeof *visiting);
    if (visiting)
        visiting->guest = *guest;
    else
        guest_close(guest);
}
