#include "ui/screens/key_settings.h"

#include "text/utf8.h"
#include "ui/screens/list.h"

#include <string.h>

enum { PAGE_COLUMNS = 66, KEYS_COLUMN = 30, DESCRIPTION_SIZE = 2 * LIST_TEXT_SIZE };

typedef struct {
    List list; /* the rows are the keymap's bindings, in their order */
    char headings[MAX_GAMES * MAX_SEATS][LIST_TEXT_SIZE];
    bool awaiting_key; /* the next key goes to the selected binding */
} KeySettings;

static const char *group_title(const Binding *binding)
{
    if (binding->game)
        return binding->game->title;
    if (binding->group == COMMON_ACTIONS)
        return "Everywhere";
    if (binding->group == RESULT_ACTIONS)
        return "After a game";
    if (binding->group == EDIT_ACTIONS)
        return "The editor";
    return binding->group == MENU_ACTIONS ? "Menus" : "Watching";
}

static void fill(KeySettings *screen, const Keymap *keymap)
{
    List *list = &screen->list;
    int headings = 0;
    list->count = 0;
    list->value_column = KEYS_COLUMN;
    for (int i = 0; i < keymap->count; i++) {
        const Binding *binding = &keymap->bindings[i];
        Row *row = list_add(list, 0, i, binding->group[binding->action].about,
                            "choose this, then press a key to add it or to take it away");
        row->notable = true;
        if (i == 0 || binding[-1].group != binding->group) {
            row->tab = group_title(binding);
        } else if (binding[-1].seat != binding->seat) {
            utf8_format(screen->headings[headings], LIST_TEXT_SIZE, "For %s, on a shared keyboard",
                        binding->game->seats.names[binding->seat]);
            row->heading = screen->headings[headings++];
        }
        if (screen->awaiting_key && i == list->selected) {
            utf8_format(row->value, sizeof row->value, "press a key");
            row->about = "A new key is added, and a listed one removed. Esc changes nothing.";
        } else {
            keymap_append_keys(binding, row->value, sizeof row->value);
        }
    }
}

/* Names the action in the words of its row, with the page on which it is. */
static void describe(const Binding *binding, char out[DESCRIPTION_SIZE])
{
    utf8_format(out, DESCRIPTION_SIZE, "“%s” (%s", binding->group[binding->action].about,
                group_title(binding));
    if (binding->seat != WHOLE_KEYBOARD)
        utf8_append(out, DESCRIPTION_SIZE, ", %s", binding->game->seats.names[binding->seat]);
    utf8_append(out, DESCRIPTION_SIZE, ")");
}

/* Copies `old` to `keys`, with `key` removed if it was there and otherwise added at the front. */
static void toggle_key(const Key *old, Key key, Key keys[BINDING_KEYS])
{
    int count = 1;
    keys[0] = key;
    for (int i = 0; i < BINDING_KEYS; i++)
        if (old[i] == key)
            count = 0;
    for (int i = 0; i < BINDING_KEYS && count < BINDING_KEYS; i++)
        if (old[i] != key)
            keys[count++] = old[i];
    while (count < BINDING_KEYS)
        keys[count++] = KEY_NONE;
}

static void rebind(App *app, int index, Key key)
{
    Keymap *keymap = &app->settings.keymap;
    const Keymap before = *keymap;
    char action[DESCRIPTION_SIZE];
    Key keys[BINDING_KEYS];
    toggle_key(keymap->bindings[index].keys, key, keys);
    keymap_bind(keymap, index, keys);
    for (int i = 0; i < keymap->count; i++) {
        if (keymap->bindings[i].keys[0] == KEY_NONE && before.bindings[i].keys[0] != KEY_NONE) {
            describe(&keymap->bindings[i], action);
            app_notify(app, "That is the last key of %s: give it another first.", action);
            *keymap = before;
            return;
        }
    }
    for (int i = 0; i < keymap->count; i++) {
        if (memcmp(before.bindings[i].keys, keymap->bindings[i].keys, sizeof keys) == 0)
            continue;
        app->config.waiting.bindings[i] = true;
        describe(&keymap->bindings[i], action);
        if (i != index)
            app_notify(app, "The key was taken from %s.", action);
    }
}

static Transition handle(void *self, App *app, const Event *event)
{
    KeySettings *screen = self;
    char name[KEY_NAME_SIZE];
    if (!screen->awaiting_key) {
        const ListResult result = list_event(&screen->list, app, event);
        screen->awaiting_key = result == LIST_CHOSEN;
        return list_transition(result);
    }
    if (event_is_key_down(event) && key_name(event->key, name)) {
        screen->awaiting_key = false;
        if (event->key != KEY_ESCAPE)
            rebind(app, screen->list.selected, event->key);
    }
    return go(GO_NOWHERE);
}

static void refresh(void *self, App *app)
{
    fill(self, &app->settings.keymap);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    KeySettings *screen = self;
    refresh(self, app); /* a new layout's keys may have been loaded since the last event */
    list_draw_page(&screen->list, app, canvas, (ListPage){"Keys", "change", .width = PAGE_COLUMNS});
}

static const ScreenType KEY_SETTINGS = {handle, draw, .refresh = refresh};

Screen key_settings_screen(Error *error)
{
    return screen_new(&KEY_SETTINGS, sizeof(KeySettings), error);
}
