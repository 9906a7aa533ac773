#include "store/save_folder.h"

#include "os/account.h"
#include "os/atomic_file.h"
#include "os/clock.h"
#include "os/folder.h"

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { STAMP_SIZE = 32 };

/* Together they fill the list on screen. */
const SaveFolder FOLDER_SAVES = {"saves", "save", 100};
const SaveFolder FOLDER_REPLAYS = {"replays", "replay", 20};
const SaveFolder FOLDER_WATCHED = {"watched", "replay", 8};

const SaveFolder FOLDER_GHOSTS = {"ghosts", "replay", 60};

static void insert(Listing *listing, const char *name, double time)
{
    int place = listing->count;
    while (place > 0 && (listing->items[place - 1].time < time ||
                         (listing->items[place - 1].time == time &&
                          strcmp(listing->items[place - 1].name, name) < 0)))
        place--;
    if (place == SAVE_FOLDER_MAX_ITEMS)
        return;
    listing->count = int_min(listing->count + 1, SAVE_FOLDER_MAX_ITEMS);
    SavedFile *item = &listing->items[place];
    memmove(item + 1, item, (size_t)(listing->count - place - 1) * sizeof *item);
    memcpy(item->name, name, strlen(name) + 1);
    item->time = time;
}

typedef struct {
    const SaveFolder *kind;
    Listing *listing;
} Search;

static void consider(void *context, const char *name, double changed)
{
    const Search *search = context;
    const char *dot = strrchr(name, '.');
    if (dot && strcmp(dot + 1, search->kind->extension) == 0 &&
        strlen(name) < SAVE_FOLDER_NAME_SIZE)
        insert(search->listing, name, changed);
}

void save_folder_list(const Paths *paths, const SaveFolder *kind, Listing *listing)
{
    Error ignored;
    listing->count = 0;
    if (paths_state(paths, kind->folder, listing->folder, &ignored))
        folder_list(listing->folder, consider, &(Search){kind, listing});
}

void save_folder_item_path(const Listing *listing, int index, char out[FILE_PATH_SIZE])
{
    assert(index >= 0 && index < listing->count);
    Error ignored;
    if (!file_path(out, &ignored, "%s/%s", listing->folder, listing->items[index].name))
        out[0] = '\0';
}

bool save_folder_fresh_name(const char *folder, const char *stem, const char *extension,
                            char out[FILE_PATH_SIZE], Error *error)
{
    char stamp[STAMP_SIZE];
    const double now = clock_date();
    clock_format(stamp, sizeof stamp, "%Y%m%d-%H%M%S", now);
    /* Without floor(), which code that is built small calls, mapping 64 kB more of libm. */
    return file_path(out, error, "%s/%s-%s-%06ld-%ld.%s", folder, stem, stamp,
                     (long)((int64_t)(now * 1e6) % 1000000), account_process_number(), extension);
}

bool save_folder_fresh_path(const Paths *paths, const SaveFolder *kind, const char *stem,
                            char out[FILE_PATH_SIZE], Error *error)
{
    char folder[FILE_PATH_SIZE];
    return paths_state(paths, kind->folder, folder, error) && folder_make(folder, error) &&
           save_folder_fresh_name(folder, stem, kind->extension, out, error);
}

void save_folder_prune(const Paths *paths, const SaveFolder *kind,
                       bool (*is_valid)(const char *path))
{
    Listing listing;
    save_folder_list(paths, kind, &listing);
    for (int i = kind->capacity; i < listing.count; i++) {
        char path[FILE_PATH_SIZE];
        save_folder_item_path(&listing, i, path);
        if (is_valid(path))
            remove(path);
    }
    if (listing.count > 0)
        atomic_file_sweep(listing.folder);
}
