#include "ui/screens/friends.h"

#include "games/duel/duel.h"
#include "os/entropy.h"
#include "ui/screens/guest.h"
#include "ui/screens/host.h"
#include "ui/screens/list.h"

enum { PAIRING_TRIES = 3 };

typedef enum { WAY_VISITOR, WAY_KEYBOARD, WAY_HOST, WAY_JOIN } Way;

typedef struct {
    List list;
    Setup setup;
} Friends;

static bool host(App *app, const Setup *setup, const Pilot *people, Error *error)
{
    Session session;
    const bool opened = session_start(&session, &DUEL_GAME, setup, people, error) &&
                        hosting_open(app, &session, (PlayOptions){0}, error);
    session_close(&session);
    return opened;
}

static bool join(App *app, Error *error)
{
    Guest guest;
    if (!(app->kiosk ? guest_join_kiosk(&guest, app_person(app), error)
                     : guest_join(&guest, NULL, app_person(app), error)))
        return false;
    visiting_open(app, &guest);
    return true;
}

/* Whoever gets the arcade's door waits at it, and whoever finds it taken goes in. */
static bool pair(App *app, const Setup *setup, const Pilot *people, Error *error)
{
    for (int tries = 0; tries < PAIRING_TRIES; tries++)
        if (host(app, setup, people, error) || join(app, error))
            return true;
    return error_set(error, "could not pair you with another visitor; try again");
}

static void choose(Friends *friends, App *app, Way way)
{
    const Pilot people[SEATS_MAX] = {app_person(app), app_person(app)};
    Setup *setup = &friends->setup;
    Error error = {0};
    setup->seed = entropy_seed();
    if (way == WAY_KEYBOARD)
        play_start(app, &DUEL_GAME, setup, people);
    else if (way == WAY_JOIN ? !join(app, &error)
                             : !(way == WAY_HOST ? host : pair)(app, setup, people, &error))
        app_notify(app, "%s", error.message);
}

static bool handle(void *self, App *app, const Event *event)
{
    Friends *friends = self;
    const ListResult result = list_event(&friends->list, app, event);
    if (result == LIST_BACK)
        app_pop(app, friends);
    else if (result == LIST_CHOSEN)
        choose(friends, app, (Way)friends->list.rows[friends->list.selected].kind);
    return result != LIST_IGNORED;
}

static void draw(void *self, App *app, Canvas *canvas)
{
    list_draw_page(&((Friends *)self)->list, app, canvas, "Duel a friend", "play");
}

static const ScreenType FRIENDS = {.event = handle, .draw = draw};

void friends_open(App *app, Setup setup)
{
    Friends *friends = app_push(app, &FRIENDS, sizeof *friends);
    if (!friends)
        return;
    List *list = &friends->list;
    friends->setup = setup;
    if (app->kiosk)
        list_add(list, WAY_VISITOR, 0, "Against another visitor",
                 "you are paired with the next who chooses this");
    list_add(list, WAY_KEYBOARD, 0, "At this keyboard", "red has wasd, and blue the arrows");
    if (app->kiosk)
        return;
    list_add(list, WAY_HOST, 0, "Host a duel", "shows a code for a friend on this machine");
    list_add(list, WAY_JOIN, 0, "Join a duel of this account",
             "for another account's, run: spaceballs join CODE");
}
