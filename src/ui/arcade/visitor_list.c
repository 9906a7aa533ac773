#include "ui/arcade/visitor_list.h"

#include "os/entropy.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/arcade/meeting.h"
#include "ui/arcade/news.h"
#include "ui/game/local_game.h"
#include "ui/screens/list.h"

enum { LIST_COLUMNS = 44, OTHER_ROWS = 4 };

/* The first three have a visitor's socket as their index. */
typedef enum { ITEM_VISITOR, ITEM_WATCH, ITEM_CHALLENGE, ITEM_MELEE, ITEM_KEYBOARD } Item;

typedef struct {
    List list;
    Setup duel;
    int version; /* the arcade's, when the list was filled */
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
static void fill(VisitorList *screen, const Arcade *arcade)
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

static Transition choose(const VisitorList *screen, App *app, const Row *row)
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
    visitors_list(&visit->visitors); /* they may have changed their mind within the second */
    const Visitor *other = visitors_at(&visit->visitors, row->index);
    if (other && row->kind != ITEM_CHALLENGE && visitors_may_watch(&visit->visitors, other))
        return meeting_watch(app, other);
    if (other && row->kind != ITEM_WATCH && may_challenge(visit, other))
        return meeting_challenge(app, other);
    app_notify(app, "%s", other ? "They cannot be watched or challenged now." : "They have left.");
    return go(GO_NOWHERE);
}

static Transition handle(void *self, App *app, const Event *event)
{
    VisitorList *screen = self;
    const ListResult result = list_event(&screen->list, app, event);
    if (result == LIST_CHOSEN)
        return choose(screen, app, &screen->list.rows[screen->list.selected]);
    fill(screen, app->arcade);
    return list_transition(result);
}

static Transition advance(void *self, App *app, bool on_top)
{
    VisitorList *screen = self;
    if (!on_top)
        return go(GO_NOWHERE);
    arcade_look_around(app);
    if (screen->version != app->arcade->version) {
        fill(screen, app->arcade);
        app->stale = true;
    }
    return go(GO_NOWHERE);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    VisitorList *screen = self;
    const ListPage page = {"Who is on", "choose", .width = LIST_COLUMNS, .side_width = NEWS_WIDTH};
    const Rect side = list_draw_page(&screen->list, app, canvas, page);
    if (side.width > 0)
        news_draw_feats(app, canvas, side);
}

static const ScreenType VISITOR_LIST = {handle, draw, advance};

Screen visitor_list_screen(const Setup *duel, Error *error)
{
    const Screen screen = screen_new(&VISITOR_LIST, sizeof(VisitorList), error);
    if (screen.self)
        ((VisitorList *)screen.self)->duel = *duel;
    return screen;
}
