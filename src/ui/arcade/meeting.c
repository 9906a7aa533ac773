#include "ui/arcade/meeting.h"

#include "arcade/submission.h"
#include "games/registry.h"
#include "os/entropy.h"
#include "room/lobby.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/arcade/news.h"
#include "ui/game/local_game.h"
#include "ui/picture/backdrop.h"
#include "ui/screens/joining.h"
#include "ui/screens/list.h"
#include "ui/screens/page.h"

#include <string.h>

#define ANSWER_SECONDS 60.0 /* a challenge is withdrawn if it is unanswered for this long */

static const char GONE[] = "That game has ended, or has no place for you.";
static const char MELEE_CLOSED[] = "The melee has closed.";

typedef struct {
    Visitor opponent;
    double deadline;
} Waiting;

static Transition watch_visitor(App *app, const Visitor *player)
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
    return (SharedOptions){&nowhere, .setup = lobby_default_setup(registry_game_with(capability)),
                           .guard = true, .kind = kind};
}

static Screen enter_duel(App *app, const char *opponent, int room, Error *error)
{
    static const RoomScreenOptions options = {
        .from_menu = true, .refusal = GONE, .ending = "Your opponent has left."};
    char doing[SCHEMA_TEXT_SIZE];
    utf8_format(doing, sizeof doing, "%s with %s", registry_game_with(CAPABILITY_LADDER)->title,
                opponent);
    visit_set_activity(&app->arcade->visit, ACTIVITY_DUEL, doing, room);
    return joining_socket_screen(app, room, false, &options, error);
}

/* Opens a room, enters it, and tells the challenger where it is. */
static Transition accept_challenge(App *app, const Visitor *challenger)
{
    Visit *visit = &app->arcade->visit;
    Referee referee = {visit->limits, {visit->self, *challenger}};
    Screen screen = {0};
    Error error;
    int room = NO_ROOM;
    SharedOptions options = room_options(CAPABILITY_LADDER, ROOM_CHALLENGE);
    options.listener = referee_listener(&referee);
    if (room_start(NULL, options, &room, &error))
        screen = enter_duel(app, challenger->name, room, &error);
    visit_accept_challenge(visit, challenger);
    return go_into_or_notify(app, screen, &error);
}

Transition meeting_answer(const ChallengeBanner *banner, App *app, const Event *event)
{
    Visit *visit = &app->arcade->visit;
    const Visitor *challenger = visit_challenger(visit);
    const int action = app_action(app, MENU_ACTIONS, event);
    const bool click = event->kind == EVENT_MOUSE_DOWN;
    const bool accepts = action == MENU_ACCEPT || (click && event_is_in(event, banner->accept));
    const bool declines = action == MENU_DECLINE || (click && event_is_in(event, banner->decline));
    if (!challenger || !(accepts || declines))
        return go(GO_UNHANDLED);
    if (accepts)
        return accept_challenge(app, challenger);
    visit_decline_challenge(visit, challenger);
    return go(GO_NOWHERE);
}

static void describe_duel(const Visit *visit, const Visitor *opponent, char out[SCENE_TEXT_SIZE])
{
    const bool rated = visit->player.id && opponent->player;
    utf8_format(out, SCENE_TEXT_SIZE, " first to %d, %s ", SETUP_USUAL_FIRST_TO,
                rated ? "each round rated" : "unrated with a guest");
}

enum { BANNER_COLUMNS = 76, BANNER_ROWS = 6, BUTTON_COLUMNS = 15 };

static Rect draw_button(const App *app, Canvas *canvas, int x, int y, MenuAction action)
{
    const Rect button = {x, y, BUTTON_COLUMNS, 1};
    Hints hints = {0};
    hints_add_action(&hints, &app->settings.keymap, MENU_ACTIONS, (int)action, NULL);
    canvas_fill(canvas, button, canvas->look->palette.background);
    hints_draw_bar(canvas, button, &hints);
    return button;
}

void meeting_draw_challenge(ChallengeBanner *banner, App *app, Canvas *canvas, Rect area)
{
    const Visit *visit = &app->arcade->visit;
    const Visitor *challenger = visit_challenger(visit);
    const Pen block = {ROLE_WARNING, STYLE_REVERSE};
    const int rows = int_min(area.height, BANNER_ROWS);
    const int width = int_min(area.width, BANNER_COLUMNS);
    const int margin = rows > CHALLENGE_BANNER_MIN_ROWS + 1;
    const Rect box = {area.x + (area.width - width) / 2, area.y + (area.height - rows) / 2, width,
                      rows};
    const int buttons = box.y + rows - 1 - margin;
    char text[SCENE_TEXT_SIZE];
    *banner = (ChallengeBanner){0};
    if (!challenger)
        return;
    canvas_fill(canvas, area, canvas_at(canvas, area.x, area.y)->back);
    for (int y = box.y; y < box.y + rows; y++)
        for (int x = box.x; x < box.x + width; x++)
            canvas_put(canvas, x, y, block, ' ');
    utf8_format(text, sizeof text, "%s challenges you to a duel!", challenger->name);
    canvas_centre(canvas, (Rect){box.x, box.y + margin, width, 1}, block, text);
    describe_duel(visit, challenger, text);
    if (box.y + margin + 1 < buttons)
        canvas_centre(canvas, (Rect){box.x, box.y + margin + 1, width, 1}, block, text);
    banner->accept =
        draw_button(app, canvas, box.x + width / 2 - 1 - BUTTON_COLUMNS, buttons, MENU_ACCEPT);
    banner->decline = draw_button(app, canvas, box.x + width / 2 + 1, buttons, MENU_DECLINE);
    canvas->bell = true;
    arcade_drop_announcement(app);
}

static void enter_melee(App *app, int room)
{
    visit_set_activity(&app->arcade->visit, ACTIVITY_MELEE, "public melee", room);
}

Transition meeting_melee(App *app)
{
    Error error;
    const Screen screen = joining_match_screen(app, room_options(CAPABILITY_PUBLIC, ROOM_PUBLIC),
                                               MELEE_CLOSED, enter_melee, &error);
    return go_into_or_notify(app, screen, &error);
}

Screen meeting_return_screen(App *app, Error *error)
{
    static const RoomScreenOptions options = {
        .from_menu = true, .refusal = GONE, .ending = MELEE_CLOSED};
    const Visit *visit = &app->arcade->visit;
    const Visitors *visitors = &visit->visitors;
    const int room = join_code_socket(&visit->held_room.code);
    const char *opponent = "somebody";
    if (visit->held_room.kind == ROOM_PUBLIC) {
        enter_melee(app, room);
        return joining_socket_screen(app, room, false, &options, error);
    }
    for (const Visitor *each = visitors->items; each < visitors->items + visitors->count; each++)
        if (each->room == room && strcmp(each->name, visit->self.name) != 0)
            opponent = each->name;
    return enter_duel(app, opponent, room, error);
}

static Transition give_up(App *app, const Waiting *waiting, const char *why)
{
    app_notify(app, "%s %s.", waiting->opponent.name, why);
    return go(GO_BACK);
}

static Transition advance_waiting(void *self, App *app, bool on_top)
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
        const Screen screen = enter_duel(app, opponent->name, opponent->room, &error);
        return screen.self ? (Transition){GO_INSTEAD, screen} : give_up(app, waiting, "has left");
    }
    if (answered || !opponent->challengeable)
        return give_up(app, waiting, "would rather not, for now");
    if (challenger == opponent &&
        opponent->socket < visit->self.socket) { /* each challenged the other */
        const Transition accepted = accept_challenge(app, challenger);
        return accepted.kind == GO_INTO ? (Transition){GO_INSTEAD, accepted.screen} : go(GO_BACK);
    }
    if (app->now >= waiting->deadline)
        return give_up(app, waiting, "has not answered");
    if (on_top)
        arcade_refresh(app);
    return go(GO_NOWHERE);
}

static void draw_waiting(void *self, App *app, Canvas *canvas)
{
    const Waiting *waiting = self;
    Rect line = {0, canvas->height / 2 - 2, canvas->width, 1};
    char text[SCENE_TEXT_SIZE];
    backdrop_draw(canvas, (Rect){0, 0, canvas->width, canvas->height});
    utf8_format(text, sizeof text, " Waiting for %s to answer ", waiting->opponent.name);
    canvas_centre(canvas, line, bold(ROLE_ACCENT), text);
    describe_duel(&app->arcade->visit, &waiting->opponent, text);
    line.y += 2;
    canvas_centre(canvas, line, pen(ROLE_FAINT), text);
    joining_draw_keys(app, canvas, "withdraw");
}

static void close_waiting(void *self, App *app, bool last)
{
    (void)self, (void)last;
    visit_withdraw_challenge(&app->arcade->visit);
}

static const ScreenType WAITING = {joining_handle_waiting, draw_waiting, advance_waiting,
                                   .close = close_waiting};

static Transition challenge_visitor(App *app, const Visitor *opponent)
{
    Error error;
    const Screen screen = screen_new(&WAITING, sizeof(Waiting), &error);
    if (screen.self) {
        *(Waiting *)screen.self = (Waiting){*opponent, app->now + ANSWER_SECONDS};
        visit_challenge(&app->arcade->visit, opponent);
    }
    return go_into(app, screen, &error);
}

/* The "Who is on" screen. */

enum { LIST_COLUMNS = 44, OTHER_ROWS = 4 };

/* A row of the first three kinds has a visitor's socket number as its index. */
typedef enum { ITEM_VISITOR, ITEM_WATCH, ITEM_CHALLENGE, ITEM_MELEE, ITEM_KEYBOARD } Item;

typedef struct {
    List list;
    ChallengeBanner banner;
    Setup duel;
    int version; /* Arcade.version when the list was filled */
} VisitorList;

static bool may_challenge(const Visit *visit, const Visitor *other)
{
    return other->challengeable && other->activity != ACTIVITY_DUEL &&
           (!other->player || other->player != visit->self.player);
}

static void add_visitor(List *list, const Visit *visit, const Visitor *other, bool selected)
{
    static const char *const watching = "watch this game as it is played";
    static const char *const challenging = "challenge them to a duel, first to three rounds";
    const bool watch = visitors_may_watch(&visit->visitors, other);
    const bool challenge = may_challenge(visit, other);
    const char *about = challenge ? challenging : "cannot be watched or challenged now";
    Row *row = list_add(list, ITEM_VISITOR, other->socket, other->name, watch ? watching : about);
    if (other->rating)
        utf8_append(row->label, sizeof row->label, " %d", other->rating);
    utf8_format(row->value, sizeof row->value, "%.22s", other->doing);
    row->notable = other->activity >= ACTIVITY_ALONE;
    if (selected && watch)
        list_add(list, ITEM_WATCH, other->socket, "watch", watching)->minor = true;
    if (selected && challenge)
        list_add(list, ITEM_CHALLENGE, other->socket, "challenge", challenging)->minor = true;
}

/* The selection stays with its visitor as others come and go. */
static void fill_visitors(VisitorList *screen, const Arcade *arcade)
{
    const Visit *visit = &arcade->visit;
    const Visitors *visitors = &visit->visitors;
    List *list = &screen->list;
    Row selected = list->rows[list->selected];
    list->count = 0;
    for (const Visitor *each = visitors->items; each < visitors->items + visitors->count; each++) {
        if (each->socket == visit->self.socket || list->count + OTHER_ROWS >= LIST_CAPACITY)
            continue;
        if (selected.kind == ITEM_VISITOR && !visitors_at(visitors, selected.index))
            selected.index = each->socket;
        add_visitor(list, visit, each, each->socket == selected.index);
    }
    const char *heading = list->count > 0 ? "" : "Nobody else is here";
    list_add(list, ITEM_MELEE, 0, "Public melee", "pilots fly until people come")->heading =
        heading;
    list_add(list, ITEM_KEYBOARD, 0, "Duel at this keyboard", "red has wasd, and blue the arrows");
    list->selected = 0;
    for (int i = 0; i < list->count; i++)
        if (list->rows[i].index == selected.index &&
            (list->rows[i].kind == selected.kind || list->rows[i].kind == ITEM_VISITOR))
            list->selected = i;
    screen->version = arcade->version;
}

static Transition choose_row(const VisitorList *screen, App *app, const Row *row)
{
    Visit *visit = &app->arcade->visit;
    Setup duel = screen->duel;
    if (row->kind == ITEM_MELEE)
        return meeting_melee(app);
    if (row->kind == ITEM_KEYBOARD) {
        duel.seed = entropy_seed();
        duel.pilots[1] = duel.pilots[0];
        return local_game_start(app, &duel);
    }
    visitors_list(&visit->visitors); /* their status may have changed since the list was filled */
    const Visitor *other = visitors_at(&visit->visitors, row->index);
    if (other && row->kind != ITEM_CHALLENGE && visitors_may_watch(&visit->visitors, other))
        return watch_visitor(app, other);
    if (other && row->kind != ITEM_WATCH && may_challenge(visit, other))
        return challenge_visitor(app, other);
    app_notify(app, "%s", other ? "They cannot be watched or challenged now." : "They have left.");
    return go(GO_NOWHERE);
}

static Transition handle_visitors(void *self, App *app, const Event *event)
{
    VisitorList *screen = self;
    const Transition answer = meeting_answer(&screen->banner, app, event);
    if (answer.kind != GO_UNHANDLED)
        return answer;
    const ListResult result = list_event(&screen->list, app, event);
    if (result == LIST_CHOSEN)
        return choose_row(screen, app, &screen->list.rows[screen->list.selected]);
    fill_visitors(screen, app->arcade);
    return list_transition(result);
}

static Transition advance_visitors(void *self, App *app, bool on_top)
{
    VisitorList *screen = self;
    if (!on_top)
        return go(GO_NOWHERE);
    arcade_refresh(app);
    if (screen->version != app->arcade->version) {
        fill_visitors(screen, app->arcade);
        app->needs_redraw = true;
    }
    return go(GO_NOWHERE);
}

static void draw_visitors(void *self, App *app, Canvas *canvas)
{
    VisitorList *screen = self;
    const int banner_rows = int_clamp(canvas->height / 4, CHALLENGE_BANNER_MIN_ROWS, BANNER_ROWS);
    const int top = visit_challenger(&app->arcade->visit) ? banner_rows : 0;
    const ListPage page = {"Who is on", "choose", .width = LIST_COLUMNS, .side_width = NEWS_WIDTH,
                           .top_rows = top};
    const Rect side = list_draw_page(&screen->list, app, canvas, page);
    const Rect rows = screen->list.area;
    meeting_draw_challenge(&screen->banner, app, canvas,
                           (Rect){rows.x, rows.y - top - 1, canvas->width - 2 * rows.x, top});
    if (side.width > 0)
        news_draw_items(app, canvas, side);
}

static const ScreenType VISITOR_LIST = {handle_visitors, draw_visitors, advance_visitors};

Screen meeting_screen(const Setup *duel, Error *error)
{
    const Screen screen = screen_new(&VISITOR_LIST, sizeof(VisitorList), error);
    if (screen.self)
        ((VisitorList *)screen.self)->duel = *duel;
    return screen;
}
