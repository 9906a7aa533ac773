#include "ui/editor/editor.h"

Screen editor_screen(App *app, const Document *start, const char *path, Error *error)
{
    (void)app, (void)start, (void)path;
    error_set(error, "the editor is being built");
    return (Screen){0};
}

Screen editor_file_screen(App *app, const char *path, const char *built_in, Error *error)
{
    (void)built_in;
    return editor_screen(app, NULL, path, error);
}
