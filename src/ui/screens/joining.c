#include "ui/screens/joining.h"

#include "room/joiner.h"
#include "ui/picture/hints.h"

#define RETRY_SECONDS 0.02 /* before the matchmaker is asked again */

/* For a room that the matchmaker has found. Giving up just as the room says welcome would leave the
 * other visitor with an opponent who has gone, so this allows for a very busy machine. */
#define MATCH_PATIENCE_SECONDS 15.0

typedef struct {
    Joiner joiner;
    bool asking; /* the joiner is open */
    RoomScreenOptions options;
    SharedOptions
        wanted; /* the kind of room that the matchmaker is to find; ROOM_FRIENDS for none */
    void (*entered)(App *app, int socket);
    double retry_at, deadline;
} Joining;

static Greeting greeting_for(const App *app)
{
    const Pilot person = settings_person(&app->settings);
    return (Greeting){.name =
                          app->venue == VENUE_KIOSK ? player_name_default("visitor") : app->name,
                      .guard = person.guarded,
                      .aim = person.aim};
}

static SharedOptions for_this_app(const App *app, SharedOptions shared)
{
    shared.paths = &app->paths;
    shared.guard = settings_person(&app->settings).guarded;
    return shared;
}

static Transition give_up(const Joining *joining, App *app, const Error *error)
{
    if (!joining->options.from_menu)
        return go_fail(app, error);
    /* Finding nobody is not worth a warning on exit. */
    app_notify(app, "%s", joining->options.refusal ? joining->options.refusal : error->message);
    return go(GO_BACK);
}

static Transition ask_matchmaker(Joining *joining, App *app)
{
    const Greeting greeting = greeting_for(app);
    int socket = 0;
    Error error;
    joining->retry_at = app->now + RETRY_SECONDS;
    const MatchmakerStatus status = room_process_match(joining->wanted, &socket, &error);
    joining->asking =
        status == MATCHMAKER_FOUND && joiner_start_at(&joining->joiner, &greeting, socket, &error);
    joining->joiner.patience = MATCH_PATIENCE_SECONDS;
    if (status == MATCHMAKER_FAILED || (!joining->asking && app->now >= joining->deadline))
        return give_up(joining, app, &error);
    return go(GO_NOWHERE);
}

static Transition advance(void *self, App *app, bool on_top)
{
    Joining *joining = self;
    Client client;
    Error error;
    (void)on_top;
    if (!joining->asking)
        return app->now < joining->retry_at ? go(GO_NOWHERE) : ask_matchmaker(joining, app);
    const int socket = joining->joiner.sockets[0];
    const JoinStatus status = joiner_advance(&joining->joiner, app->now, &client, &error);
    joining->asking = status == JOIN_WAITING;
    if (status == JOIN_ADMITTED) {
        if (joining->entered)
            joining->entered(app, socket);
        const Screen screen = room_screen(app, &client, &joining->options, &error);
        return screen.self ? (Transition){GO_INSTEAD, screen} : give_up(joining, app, &error);
    }
    if (status == JOIN_FAILED &&
        (joining->wanted.kind == ROOM_FRIENDS || app->now >= joining->deadline))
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

Screen joining_screen(App *app, JoinCode code, bool watch, bool from_menu, Error *error)
{
    const Screen screen = screen_new(&JOINING, sizeof(Joining), error);
    Joining *joining = screen.self;
    Greeting greeting = greeting_for(app);
    greeting.code = code;
    greeting.watch = watch;
    if (!joining || !joiner_start(&joining->joiner, &greeting, error))
        return screen_close(screen, app, false);
    joining->asking = true;
    joining->options.from_menu = from_menu;
    return screen;
}

Screen joining_socket_screen(App *app, int socket, bool watch, const RoomScreenOptions *options,
                             Error *error)
{
    const Screen screen = screen_new(&JOINING, sizeof(Joining), error);
    Joining *joining = screen.self;
    Greeting greeting = greeting_for(app);
    greeting.watch = watch;
    if (!joining || !joiner_start_at(&joining->joiner, &greeting, socket, error)) {
        if (options->refusal)
            error_set(error, "%s", options->refusal);
        return screen_close(screen, app, false);
    }
    joining->asking = true;
    joining->options = *options;
    return screen;
}

Screen joining_host_screen(App *app, Session *session, SharedOptions shared,
                           const RoomScreenOptions *options, Error *error)
{
    int socket = 0;
    const bool started = room_process_start(session, for_this_app(app, shared), &socket, error);
    session_close(session);
    return started ? joining_socket_screen(app, socket, false, options, error) : (Screen){0};
}

Screen joining_new_room_screen(App *app, Setup setup, Error *error)
{
    int socket = 0;
    if (!room_process_start_new(for_this_app(app, (SharedOptions){.setup = setup}), &socket, error))
        return (Screen){0};
    return joining_socket_screen(app, socket, false, &(RoomScreenOptions){.from_menu = true},
                                 error);
}

Screen joining_match_screen(App *app, SharedOptions wanted, const char *ending,
                            void (*entered)(App *app, int socket), Error *error)
{
    const Screen screen = screen_new(&JOINING, sizeof(Joining), error);
    if (screen.self)
        *(Joining *)screen.self =
            (Joining){.options = {.from_menu = true, .ending = ending},
                      .wanted = wanted.paths ? wanted : for_this_app(app, wanted),
                      .entered = entered,
                      .deadline = app->now + MATCH_PATIENCE_SECONDS};
    return screen;
}
