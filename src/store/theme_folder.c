#include "store/theme_folder.h"

#include "games/assets.h"
#include "os/folder.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

static const char EXTENSION[] = ".theme";

/* False where there is none, as for a kiosk's visitors. */
static bool own_folder(const Paths *paths, char out[FILE_PATH_SIZE])
{
    char folder[FILE_PATH_SIZE];
    Error ignored;
    if (paths->stores_nothing || !paths->config[0])
        return false;
    file_folder_of(paths->config, folder);
    return file_path(out, &ignored, "%s/%s", folder, THEME_FOLDER);
}

static void add(ThemeNames *list, const char *name, size_t length)
{
    if (list->count == THEME_MAX_LISTED)
        return;
    char *text = list->text[list->count];
    utf8_format(text, THEME_NAME_SIZE, "%.*s", (int)length, name);
    /* A name that had to be cut or made printable would not lead back to its file. */
    if (length > 0 && strncmp(text, name, length) == 0 && choice_find(list->names, text) < 0)
        list->names[list->count++] = text;
}

static void consider(void *list, const char *name, double changed)
{
    const char *dot = strrchr(name, '.');
    (void)changed;
    if (dot && strcmp(dot, EXTENSION) == 0)
        add(list, name, (size_t)(dot - name));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void theme_folder_list(const Paths *paths, ThemeNames *list)
{
    char folder[FILE_PATH_SIZE];
    int built_in = 0;
    *list = (ThemeNames){0};
    for (const Source *source; (source = assets_at(THEME_FOLDER, built_in)); built_in++)
        add(list, source->name, strlen(source->name));
    if (own_folder(paths, folder))
        folder_list(folder, consider, list);
    qsort(list->names + built_in, (size_t)(list->count - built_in), sizeof *list->names,
          compare_names);
}

static bool load_file(Theme *theme, const char *path, Error *error)
{
    Buffer text = {0};
    const bool loaded =
        file_read(path, &text, error) && theme_read(theme, file_source(path, &text), error);
    buffer_free(&text);
    return loaded;
}

bool theme_folder_load(Theme *theme, const Paths *paths, const char *name, Error *error)
{
    ThemeNames list;
    char folder[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE];
    const char *home = getenv("HOME");
    const Source *built_in = assets_at(THEME_FOLDER, assets_find(THEME_FOLDER, name));
    if (built_in)
        return theme_read(theme, *built_in, error);
    theme_folder_list(paths, &list);
    const int index = choice_find(list.names, name);
    if (index >= 0 && own_folder(paths, folder))
        return file_path(path, error, "%s/%s%s", folder, list.names[index], EXTENSION) &&
               load_file(theme, path, error);
    if (home && strncmp(name, "~/", 2) == 0) /* no shell has read the settings file */
        return file_path(path, error, "%s%s", home, name + 1) && load_file(theme, path, error);
    if (!file_exists(name) && own_folder(paths, folder) &&
        file_path(path, error, "%s/%s", folder, name) && file_exists(path))
        return load_file(theme, path, error);
    if (strpbrk(name, "./") || file_exists(name))
        return load_file(theme, name, error);
    choice_refuse(error, "theme", name, list.names);
    utf8_append(error->message, ERROR_SIZE, ", or a file");
    return false;
}
