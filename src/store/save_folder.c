#include "store/save_folder.h"

#include "os/account.h"
#include "os/atomic_file.h"
#include "os/clock.h"
#include "os/folder.h"

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STAMP_SIZE = 32 };

/* It has a line for each file's name, the newest first. */
static const char ORDER_FILE[] = ".order";

/* The list of saved games on screen has room for the files of these four folders. */
const SaveFolder FOLDER_SAVES = {"saves", "save", 100};
const SaveFolder FOLDER_REPLAYS = {"replays", "replay", 20};
const SaveFolder FOLDER_WATCHED = {"watched", "replay", 8};
const SaveFolder FOLDER_GHOSTS = {"ghosts", "replay", 60};

const SaveFolder FOLDER_TICKETS = {"tickets", "replay", 100};

enum { PLACE_JUST_WRITTEN = -2, PLACE_UNLISTED = -1 };

typedef struct {
    SavedFile file;
    long place; /* the offset of its line in the order file, or one of the above */
} PlacedFile;

/* Every file of one kind in a folder, however many there are. */
typedef struct {
    const SaveFolder *kind;
    const char *just_written; /* a file's name, or empty */
    Buffer order;             /* the order file's text */
    PlacedFile *files;
    int count;
} FolderScan;

bool save_folder_is_received(const char *name)
{
    return strncmp(name, SAVE_FOLDER_RECEIVED_PREFIX, strlen(SAVE_FOLDER_RECEIVED_PREFIX)) == 0;
}

static long find_place(const FolderScan *scan, const char *name)
{
    const char *order = buffer_text(&scan->order);
    if (strcmp(name, scan->just_written) == 0)
        return PLACE_JUST_WRITTEN;
    for (const char *found = order; (found = strstr(found, name)); found++)
        if ((found == order || found[-1] == '\n') && found[strlen(name)] == '\n')
            return found - order;
    return PLACE_UNLISTED;
}

static void add_if_of_kind(void *context, const char *name, double changed)
{
    FolderScan *scan = context;
    const char *dot = strrchr(name, '.');
    if (!dot || strcmp(dot + 1, scan->kind->extension) != 0 ||
        strlen(name) >= SAVE_FOLDER_NAME_SIZE)
        return;
    PlacedFile *files = realloc(scan->files, (size_t)(scan->count + 1) * sizeof *files);
    if (!files)
        return;
    scan->files = files;
    files[scan->count] = (PlacedFile){{.time = changed}, find_place(scan, name)};
    memcpy(files[scan->count++].file.name, name, strlen(name) + 1);
}

static int compare_newest_first(const void *first, const void *second)
{
    const PlacedFile *a = first;
    const PlacedFile *b = second;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    if (a->file.time != b->file.time)
        return a->file.time > b->file.time ? -1 : 1;
    return strcmp(b->file.name, a->file.name);
}

/* The caller frees the result with scan_free(). */
static FolderScan scan_folder(const char *folder, const SaveFolder *kind, const char *just_written)
{
    FolderScan scan = {kind, just_written};
    char path[FILE_PATH_SIZE];
    Error ignored; /* without an order file, every file is unlisted */
    if (file_path(path, &ignored, "%s/%s", folder, ORDER_FILE))
        file_read(path, &scan.order, &ignored);
    folder_list(folder, add_if_of_kind, &scan);
    if (scan.count > 0)
        qsort(scan.files, (size_t)scan.count, sizeof *scan.files, compare_newest_first);
    return scan;
}

static void scan_free(FolderScan *scan)
{
    buffer_free(&scan->order);
    free(scan->files);
}

void save_folder_list(const Paths *paths, const SaveFolder *kind, Listing *listing)
{
    Error ignored;
    listing->count = 0;
    if (!paths_state(paths, kind->folder, listing->folder, &ignored))
        return;
    FolderScan scan = scan_folder(listing->folder, kind, "");
    listing->count = int_min(scan.count, SAVE_FOLDER_MAX_ITEMS);
    for (int i = 0; i < listing->count; i++)
        listing->items[i] = scan.files[i].file;
    scan_free(&scan);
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
    /* A cast does the work of floor(), a call of which would map 64 kB more of libm. */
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

/* Removes the files beyond the capacity, and puts the names of the others into `order`. */
static void remove_oldest(const char *folder, const FolderScan *scan,
                          bool (*is_valid)(const char *path), Buffer *order)
{
    for (int i = 0, own = 0, received = 0; i < scan->count; i++) {
        const char *name = scan->files[i].file.name;
        const bool excess = save_folder_is_received(name) ? ++received > SAVE_FOLDER_MAX_RECEIVED
                                                          : ++own > scan->kind->capacity;
        char path[FILE_PATH_SIZE];
        Error ignored;
        const bool removed = excess && file_path(path, &ignored, "%s/%s", folder, name) &&
                             is_valid(path) && remove(path) == 0;
        if (!removed)
            buffer_printf(order, "%s\n", name);
    }
}

void save_folder_mark_newest(const Paths *paths, const SaveFolder *kind, const char *written,
                             bool (*is_valid)(const char *path))
{
    const char *slash = strrchr(written, '/');
    char folder[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE];
    Buffer order = {0};
    Error ignored; /* if the order is not stored, a new file is unlisted and so still the newest */
    if (!paths_state(paths, kind->folder, folder, &ignored) || !file_exists(folder) ||
        !file_path(path, &ignored, "%s/%s", folder, ORDER_FILE))
        return;
    int lock = atomic_file_lock(path, &ignored);
    FolderScan scan = scan_folder(folder, kind, slash ? slash + 1 : written);
    remove_oldest(folder, &scan, is_valid, &order);
    if (scan.count == 0)
        remove(path);
    else if (strcmp(buffer_text(&order), buffer_text(&scan.order)) != 0)
        atomic_file_write(path, &order, &ignored);
    atomic_file_unlock(path, &lock);
    scan_free(&scan);
    buffer_free(&order);
}
