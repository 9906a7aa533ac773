#include "store/map_file.h"

#include "games/assets.h"
#include "os/file.h"
#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"

#include <errno.h>
#include <string.h>

enum { MAX_MAPS = 256 }; /* the most names that are compared with a misspelt one */

static bool refuse(const GameMaps *maps, const char *name, Error *error)
{
    const char *names[MAX_MAPS + 2] = {maps->default_name};
    for (int i = 0; i < MAX_MAPS && assets_at(maps->folder, i); i++)
        names[i + 1] = assets_at(maps->folder, i)->name;
    choice_refuse(error, maps->kind, name, names);
    utf8_append(error->message, ERROR_SIZE, ", or a file");
    return false;
}

bool map_file_open(MapFile *map, const GameMaps *maps, const char *name, Warnings *warnings,
                   Error *error)
{
    *map = (MapFile){0};
    if (!name || choice_same(name, maps->default_name))
        return true;
    int number = 0; /* maps are numbered from 1 */
    const bool numbered = number_parse_int(name, &number) && !file_exists(name);
    map->source = assets_at(maps->folder, numbered ? number - 1 : assets_find(maps->folder, name));
    if (map->source)
        return true;
    if (!file_read(name, &map->text, error))
        return errno == ENOENT && !strpbrk(name, "./") ? refuse(maps, name, error) : false;
    map->file = file_source(name, &map->text);
    map->source = &map->file;
    if (maps->review)
        maps->review(map->file, warnings);
    return true;
}

void map_file_close(MapFile *map)
{
    buffer_free(&map->text);
}
