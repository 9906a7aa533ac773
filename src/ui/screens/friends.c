#include "ui/screens/friends.h"

#include "games/registry.h"
#include "os/entropy.h"
#include "room/directory.h"
#include "room/lobby.h"
#include "text/utf8.h"
#include "ui/game/lobby_view.h"
#include "ui/game/local_game.h"
#include "ui/screens/joining.h"
#include "ui/screens/menu_view.h"
#include "ui/screens/paste.h"

/* An ITEM_HOST row's index is into GAMES. That of the last two kinds is into the directory. */
typedef enum { ITEM_VISITOR, ITEM_KEYBOARD, ITEM_PASTE, ITEM_HOST, ITEM_JOIN, ITEM_WATCH } Item;

typedef struct {
    MenuPreview preview;
    List list;
    Setup setup;
    Directory directory;
    const Game *previewed;
    bool up_to_date;
} Friends;

/* The game that the menu has set up keeps that setup. Any other game gets a room's usual setup. */
static Setup setup_for(const Friends *friends, const App *app, const Game *game)
{
    Setup setup = game == friends->setup.game ? friends->setup : lobby_default_setup(game);
    setup.seed = entropy_seed();
    for (int seat = 0; seat < MAX_SEATS; seat++)
        setup.pilots[seat] = settings_person(&app->settings);
    return setup;
}

static const Game *game_of(const Friends *friends, const Row *row)
{
    if (row->kind >= ITEM_JOIN)
        return friends->directory.rooms[row->index].game;
    return row->kind == ITEM_HOST ? GAMES[row->index] : friends->setup.game;
}

static Transition choose(const Friends *friends, App *app, const Row *row)
{
    const Setup setup = setup_for(friends, app, game_of(friends, row));
    Screen screen = {0};
    Error error;
    switch ((Item)row->kind) {
    case ITEM_KEYBOARD:
        return local_game_start(app, &setup);
    case ITEM_PASTE:
        screen = paste_screen(&error);
        break;
    case ITEM_VISITOR:
        screen = joining_match_screen(app, (SharedOptions){.setup = setup, .kind = ROOM_PAIR},
                                      "Your opponent has left.", NULL, &error);
        break;
    case ITEM_HOST:
        screen = joining_host_screen(app, NULL, (SharedOptions){.setup = setup},
                                     &(RoomScreenOptions){.from_menu = true}, &error);
        break;
    case ITEM_JOIN:
    case ITEM_WATCH:
        screen = joining_screen(app, friends->directory.rooms[row->index].code,
                                row->kind == ITEM_WATCH, true, &error);
        break;
    }
    return go_into_or_notify(app, screen, &error);
}

static void add_rooms(Friends *friends)
{
    List *list = &friends->list;
    directory_list(&friends->directory, ROOM_FRIENDS);
    for (int i = 0; i < friends->directory.count; i++) {
        const RoomEntry *room = &friends->directory.rooms[i];
        Row *row = list_add(list, ITEM_JOIN, i, "", NULL);
        utf8_format(row->label, sizeof row->label, "%s, %s", room->game->title, room->first_name);
        utf8_format(row->value, sizeof row->value, "%d %s", room->players,
                    room->playing ? "playing" : "waiting");
        row->heading = i == 0 ? "Open rooms" : NULL;
        row->notable = true;
        list_add(list, ITEM_WATCH, i, "watch", NULL)->minor = true;
    }
}

static void fill(Friends *friends, const App *app)
{
    List *list = &friends->list;
    list->count = list->selected = 0;
    list->folds = true;
    if (app->venue != VENUE_HOME)
        list_add(list, ITEM_VISITOR, 0, "Against another visitor",
                 "you are paired with the next who chooses this");
    else
        add_rooms(friends);
    const int first_game = list->count;
    for (int i = 0; GAMES[i] && app->venue == VENUE_HOME; i++) {
        if (!GAMES[i]->sharing)
            continue;
        Row *row = list_add(list, ITEM_HOST, i, GAMES[i]->title,
                            "friends on this machine enter with: spaceballs join CODE");
        utf8_format(row->value, sizeof row->value, "%s %d",
                    GAMES[i]->seats.max > ROOM_MIN_SEATS ? "up to" : "for", GAMES[i]->seats.max);
        row->heading = list->count == first_game + 1 ? "Host a room" : NULL;
    }
    list_add(list, ITEM_KEYBOARD, 0, "Duel at this keyboard", "red has wasd, and blue the arrows")
        ->heading = "";
    list_add(list, ITEM_PASTE, 0, "Paste a code",
             "play a map, a mission, a challenge or a save from a friend");
}

static Transition handle(void *self, App *app, const Event *event)
{
    Friends *friends = self;
    const ListResult result = list_event(&friends->list, app, event);
    menu_preview_wake(&friends->preview, app->now);
    if (result == LIST_CHOSEN)
        return choose(friends, app, &friends->list.rows[friends->list.selected]);
    return result == LIST_IGNORED ? paste_event(app, event) : list_transition(result);
}

static Transition advance(void *self, App *app, bool on_top)
{
    Friends *friends = self;
    if (on_top && !friends->up_to_date) /* rooms may have opened or closed meanwhile */
        fill(friends, app);
    friends->up_to_date = on_top;
    const Game *game = game_of(friends, &friends->list.rows[friends->list.selected]);
    if (game != friends->previewed) {
        menu_preview_start(&friends->preview, setup_for(friends, app, game));
        menu_preview_wake(&friends->preview, app->now);
        friends->previewed = game;
    }
    return menu_preview_advance(self, app, on_top);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Friends *friends = self;
    Row *row = &friends->list.rows[friends->list.selected];
    Buffer about = {0};
    if (row->kind >= ITEM_JOIN) {
        buffer_put(&about, "a friend types: ");
        lobby_view_put_invitation(app, friends->directory.rooms[row->index].code.text, &about);
        buffer_put(&about, row->kind == ITEM_WATCH ? " --watch" : "");
        row->about = buffer_text(&about);
    }
    menu_view_draw(app, canvas, &friends->list, &friends->preview,
                   (MenuViewOptions){row->kind == ITEM_WATCH ? "watch" : "play"});
    if (row->kind >= ITEM_JOIN)
        row->about = NULL;
    buffer_free(&about);
}

static const ScreenType FRIENDS = {handle, draw, advance, menu_preview_moving,
                                   .close = menu_preview_close};

Screen friends_screen(const App *app, const Setup *setup, Error *error)
{
    const Screen screen = screen_new(&FRIENDS, sizeof(Friends), error);
    Friends *friends = screen.self;
    if (friends) {
        friends->setup = *setup;
        friends->up_to_date = true;
        fill(friends, app);
    }
    return screen;
}
