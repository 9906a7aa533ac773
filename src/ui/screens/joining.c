#include "ui/screens/joining.h"

#include "room/client.h"
#include "ui/picture/hints.h"
#include "ui/screens/list.h"

#define RETRY_SECONDS 0.02 /* before the matchmaker is asked again */

/* The time that a matched room has to admit us. Giving up just as the room answers would leave the
 * other visitor without an opponent, so this allows for a very busy machine. */
#define MATCH_TIMEOUT_SECONDS 15.0

typedef struct {
    Joiner joiner;
    bool joiner_open;
    RoomScreenOptions options;
    SharedOptions wanted; /* for the matchmaker; its kind is ROOM_FRIENDS if none is used */
    void (*entered)(App *app, int socket);
    double retry_at, deadline;
} Joining;

/* The screen that asks which seat is the player's. A row's index is the answer. */
typedef struct {
    Joining joining;
    List list;
} SeatChoice;

static Screen open_screen(App *app, Joining joining, Error *error);

static Greeting greeting_for(const App *app, JoinCode code, bool watch)
{
    const Pilot person = settings_person(&app->settings);
    const PlayerName name = app->venue == VENUE_KIOSK ? player_name_default("visitor") : app->name;
    return (Greeting){code, watch, name, person.guarded, person.aim, app->identity};
}

static SharedOptions with_app_settings(const App *app, SharedOptions shared)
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
    const Greeting greeting = greeting_for(app, (JoinCode){0}, false);
    int socket = 0;
    Error error;
    joining->retry_at = app->now + RETRY_SECONDS;
    const MatchmakerStatus status = room_match(joining->wanted, &socket, &error);
    joining->joiner_open =
        status == MATCHMAKER_FOUND && joiner_start(&joining->joiner, &greeting, socket, &error);
    joining->joiner.timeout = MATCH_TIMEOUT_SECONDS;
    if (status == MATCHMAKER_FAILED || (!joining->joiner_open && app->now >= joining->deadline))
        return give_up(joining, app, &error);
    return go(GO_NOWHERE);
}

static Transition handle_seat_choice(void *self, App *app, const Event *event)
{
    SeatChoice *choice = self;
    Joining *joining = &choice->joining;
    const ListResult result = list_event(&choice->list, app, event);
    Screen screen = {0};
    Error error;
    if (result != LIST_CHOSEN)
        return list_transition(result);
    joining->joiner_open =
        joiner_answer(&joining->joiner, choice->list.rows[choice->list.selected].index, &error);
    if (joining->joiner_open)
        screen = open_screen(app, *joining, &error);
    return screen.self ? (Transition){GO_INSTEAD, screen} : give_up(joining, app, &error);
}

static void draw_seat_choice(void *self, App *app, Canvas *canvas)
{
    list_draw_page(&((SeatChoice *)self)->list, app, canvas, (ListPage){"Who are you?", "join"});
}

static Transition ask_for_seat(const Joining *joining, App *app)
{
    static const ScreenType type = {handle_seat_choice, draw_seat_choice};
    Error error;
    const Screen screen = screen_new(&type, sizeof(SeatChoice), &error);
    SeatChoice *choice = screen.self;
    if (!choice)
        return give_up(joining, app, &error);
    choice->joining = *joining;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (joining->joiner.question.names[seat][0])
            list_add(&choice->list, 0, seat, joining->joiner.question.names[seat],
                     "take this seat back; with --name, you are not asked");
    list_add(&choice->list, 0, CLAIM_NEW_SEAT, "somebody new", "take another seat");
    return (Transition){GO_INSTEAD, screen};
}

static Transition advance(void *self, App *app, bool on_top)
{
    Joining *joining = self;
    Client client;
    Error error;
    (void)on_top;
    if (!joining->joiner_open)
        return app->now < joining->retry_at ? go(GO_NOWHERE) : ask_matchmaker(joining, app);
    const int socket = joining->joiner.sockets[0];
    const JoinStatus status = joiner_advance(&joining->joiner, app->now, &client, &error);
    joining->joiner_open = status == JOIN_WAITING;
    if (status == JOIN_ASKED)
        return ask_for_seat(joining, app);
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
    if (joining->joiner_open)
        joiner_add_polls(&joining->joiner, polls);
    else
        poll_set_until(polls, joining->retry_at);
}

Transition joining_handle_waiting(void *self, App *app, const Event *event)
{
    const int common = app_action(app, COMMON_ACTIONS, event);
    (void)self;
    return go(common == COMMON_MENU || common == COMMON_PAUSE ? GO_BACK : GO_UNHANDLED);
}

void joining_draw_keys(const App *app, Canvas *canvas, const char *back_label)
{
    Hints hints = {0};
    hints_add_common(&hints, &app->settings.keymap, COMMON_MENU, back_label);
    hints_add_common(&hints, &app->settings.keymap, COMMON_QUIT, NULL);
    hints_draw_bar(canvas, (Rect){0, canvas->height - 1, canvas->width, 1}, &hints);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    (void)self;
    canvas_centre(canvas, (Rect){0, canvas->height / 2, canvas->width, 1}, pen(ROLE_PLAIN),
                  "Joining...");
    joining_draw_keys(app, canvas, NULL);
}

static void close_joining(void *self, App *app, bool last)
{
    Joining *joining = self;
    (void)app, (void)last;
    if (joining->joiner_open)
        joiner_close(&joining->joiner);
}

/* Takes over the joiner, even if it fails. */
static Screen open_screen(App *app, Joining joining, Error *error)
{
    static const ScreenType type = {joining_handle_waiting, draw, advance, .add_polls = add_polls,
                                    .close = close_joining};
    const Screen screen = screen_new(&type, sizeof joining, error);
    if (screen.self)
        *(Joining *)screen.self = joining;
    else
        close_joining(&joining, app, false);
    return screen;
}

Screen joining_screen(App *app, JoinCode code, bool watch, bool from_menu, Error *error)
{
    const Greeting greeting = greeting_for(app, code, watch);
    Joining joining = {.options.from_menu = from_menu};
    joining.joiner_open = joiner_start(&joining.joiner, &greeting, NO_SOCKET, error);
    return joining.joiner_open ? open_screen(app, joining, error) : (Screen){0};
}

Screen joining_socket_screen(App *app, int socket, bool watch, const RoomScreenOptions *options,
                             Error *error)
{
    const Greeting greeting = greeting_for(app, (JoinCode){0}, watch);
    Joining joining = {.options = *options};
    joining.joiner_open = joiner_start(&joining.joiner, &greeting, socket, error);
    if (!joining.joiner_open && options->refusal)
        error_set(error, "%s", options->refusal);
    return joining.joiner_open ? open_screen(app, joining, error) : (Screen){0};
}

Screen joining_host_screen(App *app, Session *session, SharedOptions shared,
                           const RoomScreenOptions *options, Error *error)
{
    int socket = 0;
    if (!room_start(session, with_app_settings(app, shared), &socket, error))
        return (Screen){0};
    return joining_socket_screen(app, socket, false, options, error);
}

Screen joining_match_screen(App *app, SharedOptions wanted, const char *ending,
                            void (*entered)(App *app, int socket), Error *error)
{
    const Joining joining = {.options = {.from_menu = true, .ending = ending},
                             .wanted = wanted.paths ? wanted : with_app_settings(app, wanted),
                             .entered = entered,
                             .deadline = app->now + MATCH_TIMEOUT_SECONDS};
    return open_screen(app, joining, error);
}
