/* One visitor's time in an arcade: their socket, their account, and their view of the other
 * visitors. */
#pragma once

#include "arcade/levels.h"
#include "arcade/login.h"
#include "arcade/players.h"
#include "arcade/visitors.h"
#include "os/background.h"
#include "room/broadcast.h"
#include "room/directory.h"

#define VISIT_IN_MENU "in the menu"

/* Once a challenge has been declined, its sender's next ones are declined by themselves for this
 * long. The visit remembers the latest few senders. */
enum { VISIT_REFUSAL_MINUTES = 2, VISIT_MAX_REFUSALS = 8 };

typedef struct {
    uint64_t sender;
    double until;
} RefusedSender;

typedef struct {
    Limits limits;
    bool keys_may_be_guests; /* a key that has no account may play without making one */
    /* A player has come to fetch replays. The visit takes a place, and replaces no other visit. */
    bool fetching;
    bool admitted;
    uint64_t guest_identity;
    RoomEntry held_room; /* the room that kept a seat for the visitor; its game is NULL for none */
    RefusedSender refused[VISIT_MAX_REFUSALS]; /* the latest first */
    ArcadePlayer player;                       /* its id is 0 for a guest */
    Visitor self;                              /* what the status file tells the other visitors */
    Acceptor acceptor;
    Broadcast broadcast;
    Background quota_check;    /* runs storage_enforce_quota() */
    unsigned connections_seen; /* the acceptor's count when the account was last read */
    double now;
    double recheck_at; /* when the account is due to be read again; 0 if it is not */
    int wrong_codes;
    char suggestion[PLAYER_NAME_SIZE];
    /* These come last because they are large: untouched pages take no memory. */
    char key[LOGIN_KEY_SIZE]; /* empty if the visitor has no SSH key */
    NewsList news;
    int level_count;   /* of the published levels, as read with the news */
    Visitors visitors; /* includes this visitor */
} Visit;

/* Admits the visitor, or says why not. `visit` must be zeroed, except for its limits,
 * `keys_may_be_guests` and `fetching`. Close it even on failure. */
bool visit_open(Visit *visit, Error *error);
void visit_close(Visit *visit);

/* Returns the number by which a room knows the visitor again after a dropped line. */
uint64_t visit_identity(const Visit *visit);

/* Says whether the visitor's terminal has stopped answering. If the same key then comes in again,
 * this visit is ended. */
void visit_set_stalled(Visit *visit, bool stalled);

/* Tells the other visitors what this one is doing. `doing` is the activity in words. */
void visit_set_activity(Visit *visit, Activity activity, const char *doing, int room);

/* Reads the visitors and the news items again. If the database is busy, the news items stay as they
 * were. */
void visit_refresh(Visit *visit);

/* Admits spectators and sends them frames. Any connection to the socket also makes the visit read
 * the visitors and its account again; returns whether it has done so. */
bool visit_advance(Visit *visit, double now);
void visit_add_polls(const Visit *visit, double now, PollSet *polls);

/* Starts to bring the player's folder within its limit. */
void visit_enforce_quota(Visit *visit);

/* Returns a free name. If somebody takes it first, visit_register() picks another. */
const char *visit_suggest_name(Visit *visit);

/* These change the account. Each may block briefly on the database, so call them only from a
 * menu. */
bool visit_register(Visit *visit, const char *name, Error *error);
bool visit_link(Visit *visit, const char *code, Error *error);
bool visit_offer_link(Visit *visit, JoinCode *code, Error *error);
bool visit_rename(Visit *visit, const char *name, Error *error);
bool visit_set_privacy(Visit *visit, bool watchable, bool challengeable, Error *error);
bool visit_delete_account(Visit *visit, Error *error);
bool visit_publish_level(Visit *visit, const LevelCandidate *candidate, PublishedLevel *level,
                         Error *error);
bool visit_withdraw_level(Visit *visit, int64_t id, Error *error);

/* A visitor has at most one open challenge. */
void visit_challenge(Visit *visit, const Visitor *opponent);
void visit_withdraw_challenge(Visit *visit);

/* Returns a visitor whose challenge awaits this visitor's answer, or NULL. */
const Visitor *visit_challenger(const Visit *visit);

/* The activity must have been set to ACTIVITY_DUEL, which tells the challenger where to go. */
void visit_accept_challenge(Visit *visit, const Visitor *challenger);
void visit_decline_challenge(Visit *visit, const Visitor *challenger);
