#include "ui/screens/friends.h"

#include "os/entropy.h"
#include "ui/screens/host.h"
#include "ui/screens/joining.h"
#include "ui/screens/list.h"

typedef enum { ITEM_VISITOR, ITEM_KEYBOARD, ITEM_HOST, ITEM_JOIN } Item;

typedef struct {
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
    if (result == LIST_CHOSEN)
        return choose(friends->setup, app, (Item)friends->list.rows[friends->list.selected].kind);
    return list_transition(result);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    list_draw_page(&((Friends *)self)->list, app, canvas, (ListPage){"Duel a friend", "play"});
}

static const ScreenType FRIENDS = {.event = handle, .draw = draw};

Screen friends_screen(const App *app, const Setup *setup, Error *error)
{
    const Screen screen = screen_new(&FRIENDS, sizeof(Friends), error);
    Friends *friends = screen.self;
    if (!friends)
        return screen;
    List *list = &friends->list;
    friends->setup = *setup;
    if (app->kiosk)
        list_add(list, ITEM_VISITOR, 0, "Against another visitor",
                 "you are paired with the next who chooses this");
    list_add(list, ITEM_KEYBOARD, 0, "At this keyboard", "red has wasd, and blue the arrows");
    if (app->kiosk)
        return screen;
    list_add(list, ITEM_HOST, 0, "Host a duel", "shows a code for a friend on this machine");
    list_add(list, ITEM_JOIN, 0, "Join a duel of this account",
             "for another account's, run: spaceballs join CODE");
    return screen;
}
