#include "games/assets.h"

#include "text/choice.h"

#include <string.h>

const Source *assets_at(const char *folder, int index)
{
    for (const Asset *asset = ASSETS; asset->folder; asset++)
        if (strcmp(asset->folder, folder) == 0 && index-- == 0)
            return &asset->source;
    return NULL;
}

int assets_count(const char *folder)
{
    int count = 0;
    while (assets_at(folder, count))
        count++;
    return count;
}

int assets_find(const char *folder, const char *name)
{
    for (int i = 0; assets_at(folder, i); i++)
        if (choice_same(assets_at(folder, i)->name, name))
            return i;
    return -1;
}
