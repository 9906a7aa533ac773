#include "ui/screen.h"

#include <stdlib.h>

Screen screen_new(const ScreenType *type, size_t size, Error *error)
{
    const Screen screen = {type, calloc(1, size)};
    if (!screen.self)
        error_system(error, "cannot open a screen");
    return screen;
}

Screen screen_close(Screen screen, App *app, bool last)
{
    if (screen.self && screen.type->close)
        screen.type->close(screen.self, app, last);
    free(screen.self);
    return (Screen){0};
}

Transition go_into(App *app, Screen screen, const Error *error)
{
    if (screen.self)
        return (Transition){GO_INTO, screen};
    app_warn(app, error);
    return go(GO_NOWHERE);
}

Transition go_into_or_notify(App *app, Screen screen, const Error *error)
{
    if (screen.self)
        return (Transition){GO_INTO, screen};
    app_notify(app, "%s", error->message);
    return go(GO_NOWHERE);
}

Transition go_fail(App *app, const Error *error)
{
    app->failed = true;
    app->error = *error;
    return go(GO_QUIT);
}
