#include "store/shelf.h"

#include "os/clock.h"
#include "os/draft.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { STAMP_SIZE = 32, NANOSECONDS_PER_MICROSECOND = 1000 };

/* Together they fill the list on screen. */
const Shelf SHELF_SAVES = {"saves", "save", 100};
const Shelf SHELF_REPLAYS = {"replays", "replay", 20};
const Shelf SHELF_WATCHED = {"watched", "replay", 8};

static void insert(Listing *listing, const char *name, double time)
{
    int place = listing->count;
    while (place > 0 && (listing->items[place - 1].time < time ||
                         (listing->items[place - 1].time == time &&
                          strcmp(listing->items[place - 1].name, name) < 0)))
        place--;
    if (place == SHELF_MAX_ITEMS)
        return;
    listing->count = int_min(listing->count + 1, SHELF_MAX_ITEMS);
    ShelfItem *item = &listing->items[place];
    memmove(item + 1, item, (size_t)(listing->count - place - 1) * sizeof *item);
    memcpy(item->name, name, strlen(name) + 1);
    item->time = time;
}

void shelf_list(const Places *places, const Shelf *shelf, Listing *listing)
{
    Error ignored;
    listing->count = 0;
    DIR *entries = places_state(places, shelf->folder, listing->folder, &ignored)
                       ? opendir(listing->folder)
                       : NULL;
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        const char *dot = strrchr(entry->d_name, '.');
        struct stat status;
        if (dot && strcmp(dot + 1, shelf->extension) == 0 &&
            strlen(entry->d_name) < SHELF_NAME_SIZE &&
            fstatat(dirfd(entries), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode))
            insert(listing, entry->d_name,
                   (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec * 1e-9);
    }
    closedir(entries);
}

void shelf_item_path(const Listing *listing, int index, char out[FILE_PATH_SIZE])
{
    Error ignored;
    if (!file_path(out, &ignored, "%s/%s", listing->folder, listing->items[index].name))
        out[0] = '\0';
}

bool shelf_fresh_name(const char *folder, const char *stem, const char *extension,
                      char out[FILE_PATH_SIZE], Error *error)
{
    char stamp[STAMP_SIZE];
    struct timespec now;
    clock_format(stamp, sizeof stamp, "%Y%m%d-%H%M%S");
    clock_gettime(CLOCK_REALTIME, &now);
    return file_path(out, error, "%s/%s-%s-%06ld-%ld.%s", folder, stem, stamp,
                     now.tv_nsec / NANOSECONDS_PER_MICROSECOND, (long)getpid(), extension);
}

bool shelf_fresh_path(const Places *places, const Shelf *shelf, const char *stem,
                      char out[FILE_PATH_SIZE], Error *error)
{
    char folder[FILE_PATH_SIZE];
    return places_state(places, shelf->folder, folder, error) && file_make_folder(folder, error) &&
           shelf_fresh_name(folder, stem, shelf->extension, out, error);
}

void shelf_prune(const Places *places, const Shelf *shelf, bool (*is_sound)(const char *path))
{
    Listing listing;
    shelf_list(places, shelf, &listing);
    for (int i = shelf->capacity; i < listing.count; i++) {
        char path[FILE_PATH_SIZE];
        shelf_item_path(&listing, i, path);
        if (is_sound(path))
            unlink(path);
    }
    if (listing.count > 0)
        draft_sweep(listing.folder);
}
