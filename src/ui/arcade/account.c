#include "ui/arcade/account.h"

#include "text/choice.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/arcade/prompt.h"
#include "ui/arcade/welcome.h"
#include "ui/screens/list.h"
#include "ui/screens/page.h"

enum { PAGE_COLUMNS = 64 };

typedef enum {
    ITEM_SIGN_UP,
    ITEM_RENAME,
    ITEM_WATCHABLE,
    ITEM_CHALLENGEABLE,
    ITEM_LINK,
    ITEM_LIMITS,
    ITEM_DELETE,
} Item;

static Transition accept_name(App *app, const char *name, Error *error)
{
    return go(visit_rename(&app->arcade->visit, name, error) ? GO_BACK : GO_NOWHERE);
}

static Transition accept_deletion(App *app, const char *name, Error *error)
{
    Visit *visit = &app->arcade->visit;
    if (!choice_same(name, visit->player.name))
        error_set(error, "your name is %s", visit->player.name);
    if (!choice_same(name, visit->player.name) || !visit_delete_account(visit, error))
        return go(GO_NOWHERE);
    app->paths.stores_nothing = true;
    buffer_put(&app->exit_messages, "Your account has been deleted, with all that it had.\n");
    return go(GO_QUIT);
}

static const Prompt RENAMING = {"What shall we call you?", "Your places on the boards go with you.",
                                "rename", "back", accept_name};

static const Prompt DELETING = {"To delete your account, type its name.",
                                "Its keys, stars, saves, replays, rating and places on the boards "
                                "all go, and cannot be brought back.",
                                "delete", "keep it", accept_deletion};

static Screen link_page(App *app, Error *error)
{
    Buffer text = {0};
    JoinCode code;
    if (!visit_offer_link(&app->arcade->visit, &code, error))
        return (Screen){0};
    buffer_printf(&text,
                  "=%s\n\nConnect with the other key, press Tab where you are asked for a name, "
                  "and type this code. It works once, within %d minutes.\n\nWhoever types it can "
                  "play as you, so give it to nobody. If that key has an account of its own "
                  "here, delete that first.\n",
                  code.text, PLAYERS_LINK_MINUTES);
    return page_screen("Link another key", PAGE_COLUMNS, &text, error);
}

static Screen key_page(Error *error)
{
    Buffer text = {0};
    buffer_put(&text, "Here your SSH key is your account, and you came without one, so nothing of "
                      "yours is kept. On your own machine, make a key and connect again:\n\n"
                      "=ssh-keygen -t ed25519\n");
    return page_screen("Get an account", PAGE_COLUMNS, &text, error);
}

static Screen limits_page(const Limits *limits, Error *error)
{
    Buffer text = {0};
    buffer_printf(&text,
                  "%d\tvisitors at once\n%d\tsessions for each key\n%d\tnew accounts an hour\n"
                  "%d MB\tfor each player; beyond it, the oldest replays go, and then the oldest "
                  "saves\n%d MB\tfor all players\n%d s\twithout a key, and the visit ends\n"
                  "%d\tframes a second\n%d x %d\tcolumns and rows of the picture\n",
                  limits->visitors, limits->sessions_per_key, limits->accounts_per_hour,
                  limits->player_megabytes, limits->total_megabytes, limits->idle_seconds,
                  limits->fps, limits->width, limits->height);
    return page_screen("Limits of this arcade", PAGE_COLUMNS, &text, error);
}

static Transition choose(App *app, Item item)
{
    Visit *visit = &app->arcade->visit;
    const ArcadePlayer *player = &visit->player;
    Screen screen = {0};
    Error error;
    switch (item) {
    case ITEM_SIGN_UP:
        screen = visit->key[0] ? welcome_screen(app, &error) : key_page(&error);
        break;
    case ITEM_RENAME:
        screen = prompt_screen(&RENAMING, player->name, &error);
        break;
    case ITEM_WATCHABLE:
    case ITEM_CHALLENGEABLE:
        if (visit_set_privacy(visit, player->watchable != (item == ITEM_WATCHABLE),
                              player->challengeable != (item == ITEM_CHALLENGEABLE), &error))
            return go(GO_NOWHERE);
        break;
    case ITEM_LINK:
        screen = link_page(app, &error);
        break;
    case ITEM_LIMITS:
        screen = limits_page(&visit->limits, &error);
        break;
    case ITEM_DELETE:
        screen = prompt_screen(&DELETING, "", &error);
        break;
    }
    return go_into_or_notify(app, screen, &error);
}

static Transition handle(void *self, App *app, const Event *event)
{
    List *list = self;
    const ListResult result = list_event(list, app, event);
    if (result == LIST_CHOSEN || result == LIST_NEXT || result == LIST_PREVIOUS)
        return choose(app, (Item)list->rows[list->selected].kind);
    return list_transition(result);
}

static void add_switch(List *list, Item item, bool on, const char *label, const char *about)
{
    Row *row = list_add(list, (int)item, 0, label, about);
    utf8_format(row->value, sizeof row->value, "%s", choice_switch_name(on));
    row->cycles = true;
}

static Transition advance(void *self, App *app, bool on_top)
{
    const ArcadePlayer *player = &app->arcade->visit.player;
    List *list = self;
    (void)on_top;
    list->count = 0;
    Row *row = player->id ? list_add(list, ITEM_RENAME, 0, "name", "choose another")
                          : list_add(list, ITEM_SIGN_UP, 0, "get an account",
                                     "you are a guest, and nothing of yours is kept");
    utf8_format(row->value, sizeof row->value, "%s", player->name);
    row->notable = true;
    add_switch(list, ITEM_WATCHABLE, player->watchable, "others may watch",
               "your games as you play them; a public melee is open to all");
    add_switch(list, ITEM_CHALLENGEABLE, player->challengeable, "others may challenge",
               "a challenge is a short notice, which you may ignore");
    if (player->id) {
        row = list_add(list, ITEM_LINK, 0, "link another key", "to play from another machine too");
        utf8_format(row->value, sizeof row->value, "%d key%s", player->key_count,
                    plural(player->key_count));
    }
    list_add(list, ITEM_LIMITS, 0, "limits", "what this arcade's operator allows")->heading = "";
    if (player->id)
        list_add(list, ITEM_DELETE, 0, "delete my account", "it asks once more");
    return go(GO_NOWHERE);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    list_draw_page(self, app, canvas, (ListPage){"Your account", "choose"});
}

static const ScreenType ACCOUNT = {handle, draw, advance};

Screen account_screen(Error *error)
{
    return screen_new(&ACCOUNT, sizeof(List), error);
}
