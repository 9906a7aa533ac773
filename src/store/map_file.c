#include "store/map_file.h"

#include "games/assets.h"
#include "os/file.h"
#include "text/choice.h"
#include "text/number.h"
#include "text/utf8.h"

#include <errno.h>
#include <string.h>

enum { MOST_MAPS = 30 };

static bool refuse(const Game *game, const char *name, Error *error)
{
    const char *names[MOST_MAPS + 2] = {game->maps->default_name};
    for (int i = 0; i < MOST_MAPS && assets_at(game->maps->folder, i); i++)
        names[i + 1] = assets_at(game->maps->folder, i)->name;
    choice_refuse(error, game->maps->kind, name, names);
    utf8_append(error->message, ERROR_SIZE, ", or a file");
    return false;
}

bool map_file_open(MapFile *map, const Game *game, const char *name, Warnings *warnings,
                   Error *error)
{
    *map = (MapFile){0};
    if (!name || choice_same(name, game->maps->default_name))
        return true;
    int number = 0; /* as the game counts them, from 1 */
    const bool numbered = number_parse_int(name, &number) && !file_exists(name);
    map->source = assets_at(game->maps->folder,
                            numbered ? number - 1 : assets_find(game->maps->folder, name));
    if (map->source)
        return true;
    if (!file_read(name, &map->text, error))
        return errno == ENOENT && !strpbrk(name, "./") ? refuse(game, name, error) : false;
    map->file = file_source(name, &map->text);
    map->source = &map->file;
    if (game->maps->review)
        game->maps->review(map->file, warnings);
    return true;
}

void map_file_close(MapFile *map)
{
    buffer_free(&map->text);
}
