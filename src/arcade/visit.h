/* One visitor's time in an arcade: their place, their account, and what they know of the others. */
#pragma once

#include "arcade/boards.h"
#include "arcade/players.h"
#include "arcade/visitors.h"
#include "os/background.h"
#include "room/broadcast.h"

#define VISIT_IN_MENU "in the menu"

typedef struct {
    Limits limits;
    ArcadePlayer player; /* with no id for a guest */
    Visitor self;        /* visit_post() tells the others of a change */
    Listener listener;
    Broadcast broadcast;
    Background settling; /* see storage_enforce_quota() */
    unsigned calls_heard;
    double recheck_at; /* when the account is due to be read again; 0 if it is not */
    int wrong_codes;
    char suggestion[PLAYER_NAME_SIZE];
    /* These are large, and take no memory until they are used. */
    char key[LOGIN_KEY_SIZE]; /* empty if they came without one */
    NewsList news;
    Visitors visitors; /* they themselves among them */
} Visit;

/* Enters the arcade's folder, for good, and if we are root becomes its owner. If `creating`, it
 * makes the folder and the database. */
bool visit_enter_folder(const char *folder, bool creating, Error *error);

/* Takes a place, or says why not. `visit` is zeroed but for its limits. Close it even on failure.
 */
bool visit_open(Visit *visit, Error *error);
void visit_close(Visit *visit);

void visit_post(Visit *visit);
void visit_set_activity(Visit *visit, Activity activity, const char *doing, int room);

/* Reads the visitors and the news items again. If the database is busy, the news items stay as they
 * were. */
void visit_look_around(Visit *visit);

/* Lets spectators in and serves them. Returns whether the visit has been woken, and so has read the
 * visitors and its account again. */
bool visit_advance(Visit *visit, double now);
void visit_add_polls(const Visit *visit, double now, PollSet *polls);

/* Starts to bring the player's folder within its limit. */
void visit_enforce_quota(Visit *visit);

/* A name that is free. If another takes it before visit_register() does, they get a new one. */
const char *visit_suggest_name(Visit *visit);

/* Changes to the account. Each waits a little for the database, and so is for a menu. */
bool visit_register(Visit *visit, const char *name, Error *error);
bool visit_link(Visit *visit, const char *code, Error *error);
bool visit_offer_link(Visit *visit, JoinCode *code, Error *error);
bool visit_rename(Visit *visit, const char *name, Error *error);
bool visit_set_privacy(Visit *visit, bool watchable, bool challengeable, Error *error);
bool visit_delete_account(Visit *visit, Error *error);

/* A visitor has one challenge out at a time. */
void visit_challenge(Visit *visit, int socket);
void visit_withdraw(Visit *visit);

/* Somebody whose challenge awaits an answer, or NULL. */
const Visitor *visit_challenger(const Visit *visit);

/* To accept, set the activity to the duel first. */
void visit_answer(Visit *visit, const Visitor *challenger);
