#include "ui/arcade/meeting.h"

#include "arcade/referee.h"
#include "games/registry.h"
#include "room/choices.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/hints.h"
#include "ui/screens/joining.h"

#define ANSWER_SECONDS 60.0

static const char GONE[] = "That game has ended, or has no place for you.";

typedef struct {
    Visitor opponent;
    double deadline;
} Waiting;

Transition meeting_watch(App *app, const Visitor *player)
{
    RoomScreenOptions options = {
        .from_menu = true, .refusal = GONE, .ending = "That game is over."};
    const bool alone = player->activity == ACTIVITY_ALONE;
    char doing[SCHEMA_TEXT_SIZE];
    Error error;
    utf8_format(options.person, sizeof options.person, "%s", player->name);
    utf8_format(doing, sizeof doing, "watching %s", player->name);
    const Screen screen =
        joining_socket_screen(app, alone ? player->socket : player->room, true, &options, &error);
    visit_set_activity(&app->arcade->visit, ACTIVITY_WATCHING, doing, NO_ROOM);
    return go_into_or_notify(app, screen, &error);
}

/* An arcade's room stores no file: each player keeps their own replay. */
static SharedOptions room_options(Capability capability, RoomKind kind)
{
    static const Paths nowhere = {.stores_nothing = true};
    return (SharedOptions){&nowhere, .setup = choices_setup(registry_game_with(capability)),
                           .guard = true, .kind = kind};
}

static Screen enter_duel(App *app, const Visitor *opponent, int room, Error *error)
{
    static const RoomScreenOptions options = {
        .from_menu = true, .refusal = GONE, .ending = "Your opponent has left."};
    char doing[SCHEMA_TEXT_SIZE];
    utf8_format(doing, sizeof doing, "%s with %s", registry_game_with(CAPABILITY_LADDER)->title,
                opponent->name);
    visit_set_activity(&app->arcade->visit, ACTIVITY_DUEL, doing, room);
    return joining_socket_screen(app, room, false, &options, error);
}

Transition meeting_accept(App *app, const Visitor *challenger)
{
    Visit *visit = &app->arcade->visit;
    Referee referee = {visit->limits, {visit->self, *challenger}};
    Screen screen = {0};
    Error error;
    int room = NO_ROOM;
    SharedOptions options = room_options(CAPABILITY_LADDER, ROOM_CHALLENGE);
    options.listener = referee_listener(&referee);
    if (room_process_start_new(options, &room, &error))
        screen = enter_duel(app, challenger, room, &error);
    visit_answer(visit, challenger);
    return go_into_or_notify(app, screen, &error);
}

static void enter_melee(App *app, int room)
{
    visit_set_activity(&app->arcade->visit, ACTIVITY_MELEE, "public melee", room);
}

Transition meeting_melee(App *app)
{
    Error error;
    const Screen screen = joining_match_screen(app, room_options(CAPABILITY_PUBLIC, ROOM_PUBLIC),
                                               "The melee has closed.", enter_melee, &error);
    return go_into_or_notify(app, screen, &error);
}

static Transition give_up(App *app, const Waiting *waiting, const char *why)
{
    app_notify(app, "%s %s.", waiting->opponent.name, why);
    return go(GO_BACK);
}

static Transition advance(void *self, App *app, bool on_top)
{
    Waiting *waiting = self;
    Visit *visit = &app->arcade->visit;
    const Visitor *opponent = visitors_at(&visit->visitors, waiting->opponent.socket);
    const Visitor *challenger = visit_challenger(visit);
    Error error;
    if (!opponent || opponent->key != waiting->opponent.key)
        return give_up(app, waiting, "has left");
    const bool answered = opponent->answered == visit->self.challenge;
    if (answered && opponent->activity == ACTIVITY_DUEL) {
        const Screen screen = enter_duel(app, opponent, opponent->room, &error);
        return screen.self ? (Transition){GO_INSTEAD, screen} : give_up(app, waiting, "has left");
    }
    if (answered || !opponent->challengeable)
        return give_up(app, waiting, "would rather not");
    if (challenger == opponent &&
        opponent->socket < visit->self.socket) { /* each asked the other */
        const Transition accepted = meeting_accept(app, challenger);
        return accepted.kind == GO_INTO ? (Transition){GO_INSTEAD, accepted.screen} : go(GO_BACK);
    }
    if (app->now >= waiting->deadline)
        return give_up(app, waiting, "has not answered");
    if (on_top)
        arcade_look_around(app);
    return go(GO_NOWHERE);
}

static Transition handle(void *self, App *app, const Event *event)
{
    const int common = app_action(app, COMMON_ACTIONS, event);
    (void)self;
    return go(common == COMMON_MENU || common == COMMON_PAUSE ? GO_BACK : GO_UNHANDLED);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const Waiting *waiting = self;
    const bool rated = app->arcade->visit.player.id && waiting->opponent.player;
    Rect line = {0, canvas->height / 2 - 2, canvas->width, 1};
    char text[SCENE_TEXT_SIZE];
    Hints hints = {0};
    backdrop_draw(canvas, (Rect){0, 0, canvas->width, canvas->height});
    utf8_format(text, sizeof text, " Waiting for %s to answer ", waiting->opponent.name);
    canvas_centre(canvas, line, bold(ROLE_ACCENT), text);
    utf8_format(text, sizeof text, " first to %d, %s ", SETUP_USUAL_FIRST_TO,
                rated ? "and every round is rated" : "and a guest's duel is not rated");
    line.y += 2;
    canvas_centre(canvas, line, pen(ROLE_FAINT), text);
    hints_add_common(&hints, &app->settings.keymap, COMMON_MENU, "withdraw");
    hints_add_common(&hints, &app->settings.keymap, COMMON_QUIT, NULL);
    hints_draw_bar(canvas, (Rect){0, canvas->height - 1, canvas->width, 1}, &hints);
}

static void close_waiting(void *self, App *app, bool last)
{
    (void)self, (void)last;
    visit_withdraw(&app->arcade->visit);
}

static const ScreenType WAITING = {handle, draw, advance, .close = close_waiting};

Transition meeting_challenge(App *app, const Visitor *opponent)
{
    Error error;
    const Screen screen = screen_new(&WAITING, sizeof(Waiting), &error);
    if (screen.self) {
        *(Waiting *)screen.self = (Waiting){*opponent, app->now + ANSWER_SECONDS};
        visit_challenge(&app->arcade->visit, opponent->socket);
    }
    return go_into(app, screen, &error);
}
