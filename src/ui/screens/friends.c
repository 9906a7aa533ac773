#include "ui/screens/friends.h"

#include "os/entropy.h"
#include "ui/screens/host.h"
#include "ui/screens/joining.h"
#include "ui/screens/title.h"

typedef enum { ITEM_VISITOR, ITEM_KEYBOARD, ITEM_HOST, ITEM_JOIN } Item;

typedef struct {
    MenuPreview preview;
    List list;
    Setup setup;
} Friends;

static Screen host(App *app, const Setup *setup, Error *error)
{
    Session session;
    if (!session_start(&session, setup, error))
        return (Screen){0};
    return host_screen(app, &session, (PlayOptions){0}, error);
}

static Transition choose(Setup setup, App *app, Item item)
{
    Screen screen = {0};
    Error error;
    setup.seed = entropy_seed();
    setup.pilots[0] = setup.pilots[1] = settings_person(&app->settings);
    switch (item) {
    case ITEM_KEYBOARD:
        return play_start(app, &setup);
    case ITEM_VISITOR:
        screen = joining_visitor_screen(&setup, &error);
        break;
    case ITEM_HOST:
        screen = host(app, &setup, &error);
        break;
    case ITEM_JOIN:
        screen = joining_screen(app, NULL, true, &error);
        break;
    }
    if (screen.self)
        return (Transition){GO_INTO, screen};
    app_notify(app, "%s", error.message); /* finding nobody is not worth a warning on exit */
    return go(GO_NOWHERE);
}

static Transition handle(void *self, App *app, const Event *event)
{
    Friends *friends = self;
    const ListResult result = list_event(&friends->list, app, event);
    menu_preview_wake(&friends->preview, app->now);
    if (result == LIST_CHOSEN)
        return choose(friends->setup, app, (Item)friends->list.rows[friends->list.selected].kind);
    return list_transition(result);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Friends *friends = self;
    title_draw(app, canvas, &friends->list, &friends->preview, false);
}

static const ScreenType FRIENDS = {handle, draw, menu_preview_advance, menu_preview_moving,
                                   .close = menu_preview_close};

Screen friends_screen(const App *app, const Setup *setup, Error *error)
{
    const Screen screen = screen_new(&FRIENDS, sizeof(Friends), error);
    Friends *friends = screen.self;
    if (!friends)
        return screen;
    List *list = &friends->list;
    friends->setup = *setup;
    menu_preview_start(&friends->preview, *setup);
    menu_preview_wake(&friends->preview, app->now);
    if (app->kiosk)
        list_add(list, ITEM_VISITOR, 0, "Against another visitor",
                 "you are paired with the next who chooses this");
    list_add(list, ITEM_KEYBOARD, 0, "At this keyboard", "red has wasd, and blue the arrows");
    list->rows[0].heading = "Duel a friend";
    if (app->kiosk)
        return screen;
    list_add(list, ITEM_HOST, 0, "Host a duel", "shows a code for a friend on this machine");
    list_add(list, ITEM_JOIN, 0, "Join a duel", "from another account, run: spaceballs join CODE");
    return screen;
}
