/* The arcade's folder as a whole: entering it, and replacing all that the players have in it.
 *
 * Every process that uses the arcade holds a shared lock on the folder, and passes it on to its
 * jobs and rooms. Replacing the data needs that lock exclusively. To take it either way, a process
 * first takes the entry lock, which is on the folder of sockets. A replacement keeps the entry lock
 * until it is complete, and so newcomers wait. */
#pragma once

#include "text/buffer.h"
#include "text/error.h"

#define ARCADE_MOTD_FILE "motd"

/* The folder in which new data is gathered, laid out as in the arcade itself. */
#define ARCADE_STAGING_FOLDER "incoming.partial"

/* These begin the names of the folders that keep the data from before a restore, and what was left
 * when the database had been deleted. */
#define ARCADE_REPLACED_PREFIX "replaced-"
#define ARCADE_ORPHANED_PREFIX "orphaned-"

enum { ARCADE_FOLDER_NAME_SIZE = 64 };

typedef enum {
    ENTER_TO_VISIT,   /* makes the folder and the database if need be */
    ENTER_TO_OPERATE, /* root becomes the folder's owner, as it does to visit */
    ENTER_AS_CALLER,  /* root stays root; arcade_folder_share() takes the lock later */
} FolderEntry;

/* Makes the arcade's folder the working directory. */
bool arcade_folder_enter(const char *folder, FolderEntry entry, Error *error);

/* Takes the shared lock, after finishing any replacement that a kill has cut short. */
bool arcade_folder_share(Error *error);

/* Gives the shared lock up, before anything that may wait for a person. */
void arcade_folder_release(void);

/* Whether the database has gone, and left its write-ahead log or the players' folders behind. */
bool arcade_folder_has_lost_database(void);

/* Appends the message of the day as printable lines, or nothing if there is none. */
bool arcade_folder_read_motd(Buffer *message, Error *error);

typedef struct {
    /* Runs when every visit has ended, and may add to the staging folder. It can be NULL. */
    void (*prepare)(void *context);
    void *context;
    char replaced[ARCADE_FOLDER_NAME_SIZE]; /* gets the folder of the old data, if there was any */
} Replacement;

/* Ends every visit, and swaps the database and the players' folders for those in the staging
 * folder. Even after a kill, later processes see either all of the old data or all of the new. */
bool arcade_folder_replace(Replacement *replacement, Error *error);
