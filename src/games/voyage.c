#include "games/voyage.h"

#include "text/utf8.h"

const char *const CATALOG_SECTION_NAMES[] = {"upgrades", "enemies", "bosses", "sectors",
                                             "ships",    "levels",  NULL};
const char *const CATALOG_SECTION_TITLES[] = {"Upgrades", "Enemies", "Bosses", "Sectors",
                                              "Ships",    "Levels",  NULL};

int catalog_count(const GameVoyage *voyage, CatalogSection section)
{
    int count = 0;
    while (voyage->item(section, count).name[0])
        count++;
    return count;
}

bool voyage_is_played(const Game *game, const void *state)
{
    return game->voyage && game->voyage->recall(state, &(Setup){0});
}

int voyage_or_default_rules(const Game *game)
{
    return game->voyage ? game->voyage->rule_set : 0;
}

Setup voyage_of_day(const Game *game, int day)
{
    /* Only the first four ships take turns, so that a new ship changes no day that has a board. */
    const int ships = int_min(catalog_count(game->voyage, CATALOG_SHIPS), 4);
    return (Setup){game, .rule_set = game->voyage->rule_set, .seed = (uint64_t)day,
                   .ship = day % int_max(ships, 1), .day = day};
}

void voyage_name_board(const Game *game, int day, char out[SCHEMA_TEXT_SIZE])
{
    utf8_format(out, SCHEMA_TEXT_SIZE, "%s", game->rule_sets[game->voyage->rule_set]);
    if (day != 0)
        utf8_append(out, SCHEMA_TEXT_SIZE, " %04d-%02d-%02d", day / 10000, day / 100 % 100,
                    day % 100);
}
