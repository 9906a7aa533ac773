#include "ui/arcade/welcome.h"

#include "ui/arcade/arcade.h"
#include "ui/arcade/prompt.h"

#include <string.h>

static Transition let_in(App *app, bool known)
{
    if (!known)
        return go(GO_NOWHERE);
    arcade_adopt_player(app);
    return go(GO_BACK);
}

static Transition accept_name(App *app, const char *name, Error *error)
{
    Visit *visit = &app->arcade->visit;
    const bool known = visit_register(visit, name, error);
    if (known && strcmp(name, visit->player.name) != 0)
        app_notify(app, "You are %s. You can change that under Account.", visit->player.name);
    return let_in(app, known);
}

static Transition accept_code(App *app, const char *code, Error *error)
{
    return let_in(app, visit_link(&app->arcade->visit, code, error));
}

static Screen link_screen(App *app, Error *error)
{
    static const Prompt prompt = {
        "Type the code of your account.",
        "To get one, connect with the key that the account has already, and choose Account in "
        "the menu, then \"link another key\".",
        "link this key",
        "play as a guest",
        accept_code,
        "new account",
        welcome_screen};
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
        "play as a guest",
        accept_name,
        "I have an account",
        link_screen};
    return prompt_screen(&prompt, visit_suggest_name(&app->arcade->visit), error);
}
