#include "ui/arcade/account.h"

#include "arcade/folder.h"
#include "os/folder.h"
#include "text/choice.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/arcade/meeting.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/hints.h"
#include "ui/picture/lettering.h"
#include "ui/screens/list.h"
#include "ui/screens/page.h"

#include <ctype.h>
#include <string.h>

/* Describes a screen that asks for one short word, such as a name. While it shows, letters are text
 * and not commands. */

typedef struct {
    const char *question;
    const char *explanation; /* a few lines below the text field */
    const char *verb;        /* the hint for Enter */
    const char *escape; /* the hint for Esc, which goes back; NULL if the key has no account yet */
    /* Handles Enter. To reject the word, it sets the error and returns GO_NOWHERE. */
    Transition (*accept)(App *app, const char *word, Error *error);
    const char *other_label; /* the hint for Tab, which opens `other`; both may be NULL */
    Screen (*other)(App *app, Error *error);
    bool is_code; /* a word that is refused is typed afresh, and not edited */
} Prompt;

enum { TEXT_WIDTH = 60, FIELD_WIDTH = PLAYER_NAME_LENGTH + 6, ROWS_UNDER_LOGO = 16 };

typedef struct {
    const Prompt *prompt;
    char word[PLAYER_NAME_LENGTH + 1];
    bool suggested; /* the next letter replaces `word`, which is a suggestion or a refused code */
    Error error;
} PromptScreen;

static void type_key(PromptScreen *screen, const Event *event)
{
    const bool allowed = players_allow_in_name(event->key);
    size_t length = screen->suggested && allowed ? 0 : strlen(screen->word);
    screen->error.message[0] = '\0';
    if (event->key == KEY_RUBOUT)
        length -= length > 0;
    else if (allowed && length < PLAYER_NAME_LENGTH)
        screen->word[length++] =
            (char)(event->capital ? toupper((int)event->key) : (int)event->key);
    else if (event->key < KEY_ARROW_UP)
        error_set(&screen->error, "only letters, digits, - and _ fit here, and %d at most",
                  PLAYER_NAME_LENGTH);
    screen->word[length] = '\0';
    screen->suggested = screen->suggested && !allowed && event->key != KEY_RUBOUT;
}

static Transition handle_prompt(void *self, App *app, const Event *event)
{
    PromptScreen *screen = self;
    const Prompt *prompt = screen->prompt;
    if (event->kind == EVENT_REPEAT && event->key == KEY_RUBOUT)
        type_key(screen, event);
    if (!event_is_key_down(event))
        return go(GO_NOWHERE);
    if (event->key == KEY_ESCAPE)
        return go(prompt->escape || app->arcade->visit.keys_may_be_guests ? GO_BACK : GO_QUIT);
    if (event->key == KEY_RETURN) {
        screen->suggested = screen->suggested || prompt->is_code;
        return prompt->accept(app, screen->word, &screen->error);
    }
    if (event->key == KEY_TAB && prompt->other) {
        const Screen other = prompt->other(app, &screen->error);
        return other.self ? (Transition){GO_INSTEAD, other} : go(GO_NOWHERE);
    }
    type_key(screen, event);
    return go(GO_NOWHERE);
}

/* Wraps the text and centres each line, with a space on either side to keep the stars away. Returns
 * the number of rows. */
static int draw_centred(Canvas *canvas, int y, Pen ink, const char *text)
{
    const int width = int_min(TEXT_WIDTH, canvas->width - 2);
    int rows = 0;
    for (const char *rest = text; *rest; rows++) {
        char line[ERROR_SIZE];
        const char *start = rest;
        canvas_line_length(start, width, &rest);
        utf8_format(line, sizeof line, " %.*s ", (int)(rest - start) - (rest[-1] == ' '), start);
        canvas_centre(canvas, (Rect){0, y + rows, canvas->width, 1}, ink, line);
    }
    return rows;
}

static void draw_field(const PromptScreen *screen, Canvas *canvas, int y)
{
    const Rect box = {(canvas->width - FIELD_WIDTH) / 2, y, FIELD_WIDTH, 3};
    const Pen ink = {ROLE_ACCENT, screen->suggested ? STYLE_REVERSE : STYLE_BOLD};
    canvas_fill(canvas, box, canvas->look->palette.background);
    canvas_frame(canvas, box, ROLE_BLUE);
    const int length = canvas_text(canvas, box.x + 3, y + 1, FIELD_WIDTH, ink, screen->word);
    if (!screen->suggested)
        canvas_put(canvas, box.x + 3 + length, y + 1, (Pen){ROLE_PLAIN, STYLE_REVERSE}, ' ');
}

static void draw_prompt(void *self, App *app, Canvas *canvas)
{
    const PromptScreen *screen = self;
    const Prompt *prompt = screen->prompt;
    const int spare = canvas->height - ROWS_UNDER_LOGO;
    Error error = screen->error;
    Hints hints = {0};
    int y = int_max(0, spare) / 4;
    const char *without_account =
        app->arcade->visit.keys_may_be_guests ? "play as a guest" : "leave";
    backdrop_draw(canvas, (Rect){0, 0, canvas->width, canvas->height});
    y += lettering_draw_logo(canvas, (Rect){1, y, canvas->width - 2, spare - y});
    y += int_clamp(spare, 0, 2);
    y += draw_centred(canvas, y, bold(ROLE_PLAIN), prompt->question);
    draw_field(screen, canvas, y + (spare > 0));
    y += 3 + (spare > 0);
    error.message[0] = (char)toupper((unsigned char)error.message[0]);
    y += int_max(spare > 0, draw_centred(canvas, y, pen(ROLE_WARNING), error.message));
    draw_centred(canvas, y + (spare > 0), pen(ROLE_FAINT), prompt->explanation);
    hints_add(&hints, "enter", prompt->verb);
    if (prompt->other)
        hints_add(&hints, "tab", prompt->other_label);
    hints_add(&hints, "esc", prompt->escape ? prompt->escape : without_account);
    canvas_fill(canvas, (Rect){0, canvas->height - 1, canvas->width, 1},
                canvas->look->palette.background);
    hints_draw_bar(canvas, (Rect){0, canvas->height - 1, canvas->width, 1}, &hints);
}

static const ScreenType PROMPT = {handle_prompt, draw_prompt};

/* The first letter that is typed replaces the suggestion. The prompt must outlive the screen. */
static Screen prompt_screen(const Prompt *prompt, const char *suggestion, Error *error)
{
    const Screen screen = screen_new(&PROMPT, sizeof(PromptScreen), error);
    PromptScreen *self = screen.self;
    if (self) {
        *self = (PromptScreen){prompt, .suggested = suggestion[0]};
        utf8_format(self->word, sizeof self->word, "%s", suggestion);
    }
    return screen;
}

static Transition accept_first_name(App *app, const char *name, Error *error)
{
    Visit *visit = &app->arcade->visit;
    if (!visit_register(visit, name, error))
        return go(GO_NOWHERE);
    if (strcmp(name, visit->player.name) != 0)
        app_notify(app, "You are %s. You can change that under Account.", visit->player.name);
    arcade_adopt_player(app);
    return go(GO_BACK);
}

static Transition accept_code(App *app, const char *code, Error *error)
{
    if (!visit_link(&app->arcade->visit, code, error))
        return go(GO_NOWHERE);
    arcade_adopt_player(app);
    return go(GO_BACK);
}

static Screen link_screen(App *app, Error *error)
{
    static const Prompt prompt = {
        "Type the code of your account.",
        "An invitation has one. Or connect with a key that the account has already, and choose "
        "Account in the menu, then \"link another key\".",
        "link this key",
        NULL,
        accept_code,
        "new account",
        welcome_screen,
        true};
    (void)app;
    return prompt_screen(&prompt, "", error);
}

Screen welcome_screen(App *app, Error *error)
{
    static const Prompt prompt = {
        "Welcome. What shall we call you?",
        "Keep this name, or type your own. Your SSH key is your account, so your stars, saves and "
        "settings will be here next time.",
        "play",
        NULL,
        accept_first_name,
        "I have a code",
        link_screen};
    static const Prompt by_invitation = {
        "This arcade is by invitation. Type your code.",
        "Its operator can give you one. If you have an account under another key, connect with "
        "that, and choose Account, then \"link another key\".",
        "come in",
        NULL,
        accept_code,
        .is_code = true};
    if (app->arcade->visit.limits.invitation_only)
        return prompt_screen(&by_invitation, "", error);
    return prompt_screen(&prompt, visit_suggest_name(&app->arcade->visit), error);
}

enum { PAGE_COLUMNS = 64, MESSAGE_COLUMNS = 80 };

typedef enum {
    ITEM_SIGN_UP,
    ITEM_RENAME,
    ITEM_WATCHABLE,
    ITEM_CHALLENGEABLE,
    ITEM_LINK,
    ITEM_FETCH,
    ITEM_LIMITS,
    ITEM_MESSAGE,
    ITEM_DELETE,
} Item;

static Transition accept_name(App *app, const char *name, Error *error)
{
    return go(visit_rename(&app->arcade->visit, name, error) ? GO_BACK : GO_NOWHERE);
}

static Transition accept_deletion(App *app, const char *name, Error *error)
{
    Visit *visit = &app->arcade->visit;
    const bool confirmed = choice_same(name, visit->player.name) ||
                           error_set(error, "your name is %s", visit->player.name);
    if (!confirmed || !visit_delete_account(visit, error))
        return go(GO_NOWHERE);
    app->paths.stores_nothing = true;
    buffer_put(&app->exit_messages, "Your account has been deleted, with all that it had.\n");
    return go(GO_QUIT);
}

static const Prompt RENAMING = {"What shall we call you?", "Your places on the boards go with you.",
                                "rename", "back", accept_name};

static const Prompt DELETING = {"To delete your account, type its name.",
                                "Its keys, stars, saves, replays, levels, rating and places on the "
                                "boards all go, and cannot be brought back.",
                                "delete", "keep it", accept_deletion};

static Screen link_page(App *app, Error *error)
{
    Buffer text = {0};
    JoinCode code;
    if (!visit_offer_link(&app->arcade->visit, &code, error))
        return (Screen){0};
    buffer_printf(
        &text,
        "=%s\n\nConnect with the other key. If you use an SSH agent, name that key like this:\n\n"
        "=ssh -C -o IdentitiesOnly=yes -i KEY ...\n\nIf you are asked for a name, press Tab. "
        "Then type this code. It works once, within %d minutes.\n\nWhoever types it can "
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

static Screen fetch_page(const Limits *limits, Error *error)
{
    Buffer text = {0};
    buffer_put(&text, "On your own machine, put a command after the line that you connect with, "
                      "and leave out any -t. To list your replays, and to fetch number 3:\n\n"
                      "=ssh ... replays\n=ssh ... replay 3 >run.replay\n\n");
    if (limits->film_seconds > 0)
        buffer_put(&text, "Without the game, a browser plays an SVG, and asciinema plays a cast. "
                          "Add two numbers for the seconds from which and to which:\n\n"
                          "=ssh ... replay latest.svg >run.svg\n"
                          "=ssh ... replay 3.cast 10 40 >run.cast\n");
    return page_screen("Fetch your replays", PAGE_COLUMNS, &text, error);
}

static Screen limits_page(const Limits *limits, Error *error)
{
    Buffer text = {0};
    buffer_printf(&text,
                  "%d\tvisitors at once\n%d\tsessions for each key, and %d for each address\n"
                  "%d\tnew accounts an hour, and %d from each address\n"
                  "%d MB\tfor each player; beyond it, the oldest replays go, and then the oldest "
                  "saves\n%d MB\tfor all players\n%d s\twithout a key, and the visit ends\n"
                  "%d\tframes a second\n%d x %d\tcolumns and rows of the picture\n",
                  limits->visitors, limits->sessions_per_key, limits->sessions_per_address,
                  limits->accounts_per_hour, limits->accounts_per_address, limits->player_megabytes,
                  limits->total_megabytes, limits->idle_seconds, limits->fps, limits->width,
                  limits->height);
    if (limits_allow_publishing(limits))
        buffer_printf(
            &text, "%d\tpublished levels, of up to %d bytes; %d by each player, and %d a day\n",
            limits->levels, limits->level_bytes, limits->levels_per_player, limits->levels_per_day);
    buffer_printf(&text, "%d s\tof a replay as an SVG or a cast\n", limits->film_seconds);
    return page_screen("Limits of this arcade", PAGE_COLUMNS, &text, error);
}

/* A player's folder keeps the last message that they were shown. With `only_if_new`, there is no
 * screen for the same message again. */
static Screen message_page(App *app, bool only_if_new, Error *error)
{
    char path[FILE_PATH_SIZE] = "";
    Buffer text = {0};
    Buffer shown = {0};
    Screen screen = {0};
    Error ignored; /* then the message is shown once more */
    if (!app->paths.stores_nothing && paths_state(&app->paths, ARCADE_MOTD_FILE, path, &ignored))
        file_read(path, &shown, &ignored);
    const bool read = arcade_folder_read_motd(&text, error);
    const bool is_new = text.size > 0 && strcmp(buffer_text(&text), buffer_text(&shown)) != 0;
    if (read && is_new && path[0] && folder_make(app->paths.state, &ignored))
        atomic_file_write(path, &text, &ignored);
    if (read && (is_new || !only_if_new))
        screen = page_screen("Message of the day", MESSAGE_COLUMNS, &text, error);
    buffer_free(&text);
    buffer_free(&shown);
    return screen;
}

Screen arrival_screen(App *app)
{
    Error ignored; /* a room may just have ended, and `doctor` reports a faulty message */
    return app->arcade->visit.held_room.game ? meeting_return_screen(app, &ignored)
                                             : message_page(app, true, &ignored);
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
    case ITEM_FETCH:
        screen = fetch_page(&visit->limits, &error);
        break;
    case ITEM_LIMITS:
        screen = limits_page(&visit->limits, &error);
        break;
    case ITEM_MESSAGE:
        screen = message_page(app, false, &error);
        break;
    case ITEM_DELETE:
        screen = prompt_screen(&DELETING, "", &error);
        break;
    }
    return go_into_or_notify(app, screen, &error);
}

static Transition handle_account(void *self, App *app, const Event *event)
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

static Transition fill_account(void *self, App *app, bool on_top)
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
        list_add(list, ITEM_FETCH, 0, "fetch your replays", "as files, or as films for a browser");
    }
    list_add(list, ITEM_LIMITS, 0, "limits", "what this arcade's operator allows")->heading = "";
    if (file_has_content(ARCADE_MOTD_FILE))
        list_add(list, ITEM_MESSAGE, 0, "message of the day", "from this arcade's operator");
    if (player->id)
        list_add(list, ITEM_DELETE, 0, "delete my account", "it asks once more");
    return go(GO_NOWHERE);
}

static void draw_account(void *self, App *app, Canvas *canvas)
{
    list_draw_page(self, app, canvas, (ListPage){"Your account", "choose"});
}

static const ScreenType ACCOUNT = {handle_account, draw_account, fill_account};

Screen account_screen(Error *error)
{
    return screen_new(&ACCOUNT, sizeof(List), error);
}
