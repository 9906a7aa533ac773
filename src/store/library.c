#include "store/library.h"

#include "games/assets.h"
#include "os/atomic_file.h"
#include "os/folder.h"
#include "os/tree.h"
#include "store/document_load.h"
#include "store/save_folder.h"
#include "text/choice.h"
#include "text/hash.h"
#include "text/utf8.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNSAFE_IN_NAME "/\\:*?\"<>|"

const char *const SHELF_TITLES[SHELF_COUNT] = {"Your own", "From others"};
static const char *const SHELF_FOLDERS[SHELF_COUNT] = {"library/own", "library/received"};

typedef struct {
    Library *library;
    Shelf shelf;
} ShelfScan;

static void add_if_document(void *context, const char *file, double changed_at)
{
    const ShelfScan *scan = context;
    Library *library = scan->library;
    const char *dot = strrchr(file, '.');
    const int kind = dot ? choice_find(DOCUMENT_KINDS, dot + 1) : -1;
    if (kind < 0 || kind == DOCUMENT_SAVE || file[0] == '.' ||
        strlen(file) >= LIBRARY_FILE_NAME_SIZE)
        return;
    LibraryItem *items = realloc(library->items, (size_t)(library->count + 1) * sizeof *items);
    if (!items)
        return;
    library->items = items;
    LibraryItem *item = &items[library->count++];
    *item = (LibraryItem){scan->shelf, (DocumentKind)kind, .changed_at = changed_at};
    memcpy(item->file, file, strlen(file) + 1);
    utf8_format(item->name, sizeof item->name, "%.*s", (int)(dot - file), file);
}

static int compare_newest_first(const void *first, const void *second)
{
    const LibraryItem *a = first;
    const LibraryItem *b = second;
    if (a->changed_at == b->changed_at)
        return strcmp(a->file, b->file);
    return a->changed_at > b->changed_at ? -1 : 1;
}

void library_list(Library *library, const Paths *paths)
{
    library_free(library);
    for (Shelf shelf = 0; shelf < SHELF_COUNT && !paths->stores_nothing; shelf++) {
        const int first = library->count;
        char folder[FILE_PATH_SIZE];
        Error ignored;
        if (paths_state(paths, SHELF_FOLDERS[shelf], folder, &ignored))
            folder_list(folder, add_if_document, &(ShelfScan){library, shelf});
        const int found = library->count - first;
        if (found > 0)
            qsort(library->items + first, (size_t)found, sizeof(LibraryItem), compare_newest_first);
        library->count = first + int_min(found, SHELF_MAX_FILES);
        library->left_out += int_max(0, found - SHELF_MAX_FILES);
    }
}

void library_free(Library *library)
{
    free(library->items);
    *library = (Library){0};
}

bool library_path(const Paths *paths, const LibraryItem *item, char out[FILE_PATH_SIZE],
                  Error *error)
{
    char folder[FILE_PATH_SIZE];
    return paths_state(paths, SHELF_FOLDERS[item->shelf], folder, error) &&
           file_path(out, error, "%s/%s", folder, item->file);
}

bool library_load(const Paths *paths, const LibraryItem *item, Document *document, Error *error)
{
    char path[FILE_PATH_SIZE];
    document->kind = item->kind;
    memcpy(document->name, item->name, sizeof document->name);
    buffer_clear(&document->text);
    if (!library_path(paths, item, path, error))
        return false;
    if (tree_size(path).bytes > SHELF_MAX_BYTES)
        return error_set(error, "%s is larger than %d kB", item->name, SHELF_MAX_BYTES / 1024);
    return file_read_up_to(path, 1, &document->text, error) ||
           error_system(error, "cannot read %s", item->name);
}

/* Names the item and its file. `number` goes after the name unless it is 1. */
static void set_name(LibraryItem *item, const char *wanted, int number)
{
    char *name = item->name;
    char printable[SCHEMA_TEXT_SIZE];
    utf8_format(printable, sizeof printable, "%s", wanted);
    /* A dot at the start would hide the file, and a dash would make an option of its name. */
    utf8_format(name, LIBRARY_NAME_BYTES + 1, "%s",
                printable + strspn(printable, " .-" UNSAFE_IN_NAME));
    for (size_t size = strlen(name); size > 0 && name[size - 1] == ' ';)
        name[--size] = '\0';
    for (char *unsafe = name; (unsafe = strpbrk(unsafe, UNSAFE_IN_NAME));)
        *unsafe = '-';
    if (!name[0])
        utf8_format(name, sizeof item->name, "%s", DOCUMENT_KINDS[item->kind]);
    if (number > 1)
        utf8_append(name, sizeof item->name, "-%d", number);
    utf8_format(item->file, sizeof item->file, "%s.%s", name, DOCUMENT_KINDS[item->kind]);
}

void library_invent_name(uint64_t seed, const char *original, char out[SCHEMA_TEXT_SIZE])
{
    const Source words = *assets_at("words", assets_find("words", "names"));
    Reader reader;
    Error ignored; /* a test reads the whole list */
    uint64_t rows = 0;
    for (reader_start(&reader, words, &ignored); reader_next(&reader);)
        rows++;
    assert(rows > 0);
    out[0] = '\0';
    for (int column = 0; column < 2; column++, seed /= rows) {
        reader_start(&reader, words, &ignored);
        for (uint64_t row = 0; row <= seed % rows; row++)
            reader_next(&reader);
        if (column == 0)
            utf8_append(out, SCHEMA_TEXT_SIZE, "%s-", reader.words[0]);
        else
            utf8_append(out, SCHEMA_TEXT_SIZE, "%s", original ? original : reader.words[1]);
    }
}

/* Like file_claim(), but a name on the other shelf is taken too, since a menu may show either map
 * by its name alone. */
static bool claim_name(const Paths *paths, const LibraryItem *item, const char *path)
{
    LibraryItem twin = *item;
    char twin_path[FILE_PATH_SIZE];
    Error ignored; /* no file has a path that is too long */
    twin.shelf = item->shelf == SHELF_OWN ? SHELF_RECEIVED : SHELF_OWN;
    if (!library_path(paths, &twin, twin_path, &ignored) || !file_exists(twin_path))
        return file_claim(path);
    errno = EEXIST;
    return false;
}

static bool require_room(const char *folder, Shelf shelf, const Document *document, Error *error)
{
    const TreeSize size = tree_size(folder);
    if (size.files < SHELF_MAX_FILES &&
        size.bytes + (int64_t)document->text.size <= SHELF_MAX_BYTES)
        return true;
    return error_set(error, "the workshop holds at most %d things %s, and %d kB; delete some",
                     SHELF_MAX_FILES, shelf == SHELF_OWN ? "of your own" : "from others",
                     SHELF_MAX_BYTES / 1024);
}

bool library_claim(const Paths *paths, Shelf shelf, const Document *document, LibraryItem *item,
                   char path[FILE_PATH_SIZE], Error *error)
{
    char folder[FILE_PATH_SIZE];
    *item = (LibraryItem){shelf, document->kind};
    if (!paths_state(paths, SHELF_FOLDERS[shelf], folder, error) ||
        !require_room(folder, shelf, document, error))
        return false;
    if (!folder_make(folder, error))
        return error_system(error, "cannot make the workshop's folder");
    for (int number = 1;; number++) {
        set_name(item, document->name, number);
        if (!library_path(paths, item, path, error))
            return false;
        if (claim_name(paths, item, path))
            return true;
        if (errno != EEXIST)
            return error_system(error, "cannot write it");
    }
}

void library_delete_if_blank(const Paths *paths, const LibraryItem *item)
{
    Document map = {0};
    Error ignored; /* a blank map that stays does no harm */
    if (library_load(paths, item, &map, &ignored)) {
        const char *text = buffer_text(&map.text);
        const bool has_one_line = strcspn(text, "#\r\n") + 1 == map.text.size;
        if (map.text.size == 0 ||
            (has_one_line && document_has_header(document_source(&map), DOCUMENT_KINDS[map.kind])))
            library_delete(paths, item, &ignored);
    }
    document_free(&map);
}

static bool find_same(const Paths *paths, const Document *document, LibraryItem *item)
{
    Library library = {0};
    Document other = {0};
    Error ignored; /* a file that cannot be read is not the same */
    bool found = false;
    library_list(&library, paths);
    for (int i = 0; i < library.count && !found; i++) {
        *item = library.items[i];
        found = item->kind == document->kind && library_load(paths, item, &other, &ignored) &&
                strcmp(buffer_text(&other.text), buffer_text(&document->text)) == 0;
    }
    document_free(&other);
    library_free(&library);
    return found;
}

/* This does not wait for the disk. What a power cut loses, the sender still has. */
static bool write_received(const char *path, const Buffer *text, Error *error)
{
    AtomicFile file = {.fd = -1};
    const bool written =
        (atomic_file_open(&file, path, error) && atomic_file_add(&file, text, error) &&
         atomic_file_publish(&file, error)) ||
        error_system(error, "cannot write it");
    atomic_file_abandon(&file);
    return written;
}

bool library_receive(const Paths *paths, const Document *document, LibraryItem *item, Error *error)
{
    char path[FILE_PATH_SIZE];
    if (find_same(paths, document, item))
        return true;
    if (!library_claim(paths, SHELF_RECEIVED, document, item, path, error))
        return false;
    if (write_received(path, &document->text, error))
        return true;
    remove(path);
    return false;
}

static void remove_oldest_received_saves(const Paths *paths, const char *kept)
{
    Listing saves;
    save_folder_list(paths, &FOLDER_SAVES, &saves);
    for (int i = 0, count = 1; i < saves.count; i++) {
        char path[FILE_PATH_SIZE];
        save_folder_item_path(&saves, i, path);
        if (save_folder_is_received(saves.items[i].name) && strcmp(path, kept) != 0 &&
            ++count > SAVE_FOLDER_MAX_RECEIVED)
            remove(path);
    }
}

/* The file is named after its text, so a save that comes twice is kept once. */
bool library_receive_save(const Paths *paths, const Buffer *text, char path[FILE_PATH_SIZE],
                          Error *error)
{
    char folder[FILE_PATH_SIZE];
    if (!paths_state(paths, FOLDER_SAVES.folder, folder, error) ||
        !file_path(path, error, "%s/" SAVE_FOLDER_RECEIVED_PREFIX "%016" PRIx64 ".%s", folder,
                   hash_text(HASH_START, buffer_text(text)), FOLDER_SAVES.extension))
        return false;
    if (!folder_make(folder, error))
        return error_system(error, "cannot make the folder of saves");
    remove_oldest_received_saves(paths, path);
    return write_received(path, text, error);
}

bool library_rename(const Paths *paths, LibraryItem *item, const char *name, Error *error)
{
    LibraryItem renamed = *item;
    char from[FILE_PATH_SIZE];
    char to[FILE_PATH_SIZE];
    set_name(&renamed, name, 1);
    if (strcmp(renamed.file, item->file) == 0)
        return true;
    if (!library_path(paths, item, from, error) || !library_path(paths, &renamed, to, error))
        return false;
    if (!claim_name(paths, &renamed, to))
        return errno == EEXIST ? error_set(error, "another %s is called %s",
                                           DOCUMENT_KINDS[item->kind], renamed.name)
                               : error_system(error, "cannot rename %s", item->name);
    if (rename(from, to) != 0) {
        error_system(error, "cannot rename %s", item->name);
        remove(to);
        return false;
    }
    *item = renamed;
    return true;
}

bool library_delete(const Paths *paths, const LibraryItem *item, Error *error)
{
    char path[FILE_PATH_SIZE];
    return library_path(paths, item, path, error) &&
           (remove(path) == 0 || error_system(error, "cannot delete %s", item->name));
}
