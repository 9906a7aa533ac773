#include "store/save_folder.h"

#include "os/atomic_file.h"
#include "os/clock.h"

#include <assert.h>
#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { STAMP_SIZE = 32, NANOSECONDS_PER_MICROSECOND = 1000 };

/* Together they fill the list on screen. */
const SaveFolder FOLDER_SAVES = {"saves", "save", 100};
const SaveFolder FOLDER_REPLAYS = {"replays", "replay", 20};
const SaveFolder FOLDER_WATCHED = {"watched", "replay", 8};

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

void save_folder_list(const Paths *paths, const SaveFolder *kind, Listing *listing)
{
    Error ignored;
    listing->count = 0;
    DIR *entries = paths_state(paths, kind->folder, listing->folder, &ignored)
                       ? opendir(listing->folder)
                       : NULL;
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        const char *dot = strrchr(entry->d_name, '.');
        struct stat status;
        if (dot && strcmp(dot + 1, kind->extension) == 0 &&
            strlen(entry->d_name) < SAVE_FOLDER_NAME_SIZE &&
            fstatat(dirfd(entries), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode))
            insert(listing, entry->d_name,
                   (double)status.st_mtim.tv_sec + (double)status.st_mtim.tv_nsec * 1e-9);
    }
    closedir(entries);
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
    struct timespec now;
    clock_format(stamp, sizeof stamp, "%Y%m%d-%H%M%S");
    clock_gettime(CLOCK_REALTIME, &now);
    return file_path(out, error, "%s/%s-%s-%06ld-%ld.%s", folder, stem, stamp,
                     now.tv_nsec / NANOSECONDS_PER_MICROSECOND, (long)getpid(), extension);
}

bool save_folder_fresh_path(const Paths *paths, const SaveFolder *kind, const char *stem,
                            char out[FILE_PATH_SIZE], Error *error)
{
    char folder[FILE_PATH_SIZE];
    return paths_state(paths, kind->folder, folder, error) && file_make_folder(folder, error) &&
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
            unlink(path);
    }
    if (listing.count > 0)
        atomic_file_sweep(listing.folder);
}
