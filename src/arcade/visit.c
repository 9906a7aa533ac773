#include "arcade/visit.h"

#include "arcade/admission.h"
#include "arcade/log.h"
#include "arcade/storage.h"
#include "arcade/tables.h"
#include "engine/rng.h"
#include "os/entropy.h"
#include "os/tree.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_WRONG_CODES = 5 };

#define RECHECK_SECONDS 1.0 /* the delay before a busy database is read again */

#define LOG(visit, ...) \
    log_event(&(visit)->limits, (visit)->self.address, (visit)->self.name, __VA_ARGS__)

static void set_player(Visit *visit, ArcadePlayer player)
{
    Visitor *self = &visit->self;
    visit->player = player;
    self->player = (uint64_t)player.id;
    self->rating = player.rating;
    self->watchable = player.watchable && !visit->fetching;
    self->challengeable = player.challengeable && !visit->fetching;
    utf8_format(self->name, sizeof self->name, "%s", player.name);
    visitors_post(&visit->acceptor, &visit->self);
}

/* A guest's name has a space, which no account's name may have. */
static ArcadePlayer guest_at(const Visit *visit, int socket)
{
    const bool may_play = !visit->key[0] || visit->keys_may_be_guests;
    ArcadePlayer guest = {.watchable = true, .challengeable = may_play};
    utf8_format(guest.name, sizeof guest.name, "guest %d", socket - JOIN_CODE_SOCKETS + 1);
    return guest;
}

uint64_t visit_identity(const Visit *visit)
{
    return visit->player.id ? (uint64_t)visit->player.id : visit->guest_identity;
}

/* Reads the account and the news, and fails if the visitor is not welcome. */
static bool read_account(Visit *visit, Error *error)
{
    Database database;
    tables_open(&database, DATABASE_READ, error);
    visit->player = players_with_key(&database, visit->key);
    if (visit->player.id)
        utf8_format(visit->self.name, sizeof visit->self.name, "%s", visit->player.name);
    admission_require_unbanned(&database, visit->self.address);
    if (visit->player.banned)
        database_fail(&database, "%s is banned from this arcade", visit->player.name);
    if (visit->limits.invitation_only && !visit->key[0])
        database_fail(&database, "this arcade is by invitation, and that takes an SSH key");
    if (visit->fetching && !visit->player.id)
        database_fail(&database, "you have no account here, and so no replays; to play, connect "
                                 "with an SSH key and no command");
    boards_read_news(&database, &visit->news);
    visit->level_count = levels_count(&database);
    return database_close(&database);
}

/* Ends the visitor's earlier visits that cannot go on. Returns how many visits the new one
 * replaces, which may have that many places beyond the limit while they end. */
static int replace_earlier_visits(Visit *visit)
{
    const Visitors *visitors = &visit->visitors;
    int count = 0;
    visitors_list(&visit->visitors);
    for (const Visitor *each = visitors->items; each < visitors->items + visitors->count; each++) {
        if (!admission_is_replaced(each, &visit->self))
            continue;
        count++;
        if (each->stalled || visitor_is_of_earlier_release(each))
            visitors_dismiss(each->socket, DISMISSAL_REPLACED);
    }
    return count;
}

static bool admit(Visit *visit, Error *error)
{
    Visitor *self = &visit->self;
    if (!login_key_load(visit->key, error) || !read_account(visit, error))
        return false;
    self->key = login_key_hash(visit->key);
    self->player = (uint64_t)visit->player.id;
    visit->guest_identity = self->key ? self->key : entropy_seed();
    if (!visit->fetching && directory_find_holder(visit_identity(visit), &visit->held_room))
        self->room = join_code_socket(&visit->held_room.code);
    const int extra_places =
        visit->fetching ? 0 : int_max(replace_earlier_visits(visit), self->room != NO_ROOM);
    const int socket =
        visitors_listen(&visit->acceptor, visit->limits.visitors, extra_places, error);
    if (socket >= 0) {
        self->socket = socket;
        set_player(visit, visit->player.id ? visit->player : guest_at(visit, socket));
    }
    /* Without its status file, a visit could be neither counted nor put out. */
    if (database_disk_is_full() && (socket < 0 || !visitors_post(&visit->acceptor, self)))
        return error_set(error, DATABASE_DISK_FULL "; try again when its operator has made room");
    /* A visit counts after writing its own status file, so two that come at once cannot both miss
     * the other. */
    visitors_list(&visit->visitors);
    return socket >= 0 && admission_check_sessions(&visit->visitors, self, &visit->limits, error);
}

bool visit_open(Visit *visit, Error *error)
{
    visit->self = (Visitor){
        .name = "-", .doing = VISIT_IN_MENU, .room = NO_ROOM, .message_version = MESSAGE_VERSION};
    if (visit->fetching)
        utf8_format(visit->self.doing, sizeof visit->self.doing, "fetching a replay");
    login_address(visit->self.address);
    visit->admitted = admit(visit, error);
    if (visit->admitted)
        LOG(visit, "came in");
    else
        LOG(visit, "was turned away: %s", error->message);
    return visit->admitted;
}

static bool enforce_quota(void *context, int *value, Error *error)
{
    const Visit *visit = context;
    StorageVerdict verdict = STORAGE_KEPT;
    const bool enforced =
        storage_enforce_quota((int64_t)visit->self.player, &visit->limits, &verdict, error);
    *value = (int)verdict;
    return enforced;
}

void visit_enforce_quota(Visit *visit)
{
    if (visit->self.player && !visit->fetching)
        background_start(&visit->quota_check, (BackgroundJob){enforce_quota, visit});
}

void visit_close(Visit *visit)
{
    if (!visit->self.socket)
        return;
    acceptor_close(&visit->acceptor);
    if (visit->admitted)
        LOG(visit, "left");
    visit_enforce_quota(visit);
    background_detach(&visit->quota_check);
}

void visit_set_stalled(Visit *visit, bool stalled)
{
    if (visit->self.stalled == stalled)
        return;
    visit->self.stalled = stalled;
    visitors_post(&visit->acceptor, &visit->self);
}

void visit_set_activity(Visit *visit, Activity activity, const char *doing, int room)
{
    Visitor *self = &visit->self;
    if (self->activity == activity && self->room == room && strcmp(self->doing, doing) == 0)
        return;
    self->activity = activity;
    self->room = room;
    utf8_format(self->doing, sizeof self->doing, "%s", doing);
    visitors_post(&visit->acceptor, &visit->self);
}

void visit_refresh(Visit *visit)
{
    Database database;
    NewsList news;
    Error ignored;
    visitors_list(&visit->visitors);
    tables_open(&database, DATABASE_QUICK_READ, &ignored);
    boards_read_news(&database, &news);
    const int level_count = levels_count(&database);
    if (!database_close(&database))
        return;
    visit->news = news;
    visit->level_count = level_count;
}

/* Returns false if the database is busy. If the account is gone, `self` keeps its id, so that the
 * last quota check removes the player's folder. */
static bool recheck_account(Visit *visit)
{
    Database database;
    Error ignored;
    if (!visit->player.id)
        return true;
    tables_open(&database, DATABASE_QUICK_READ, &ignored);
    const ArcadePlayer player = players_with_id(&database, visit->player.id);
    if (!database_close(&database))
        return false;
    if (player.id)
        set_player(visit, player);
    visit->player = player;
    return true;
}

/* A guest gets another name at each visit, and a key costs nothing, so guests go by address. */
static uint64_t sender_of(const Visitor *challenger)
{
    return challenger->player ? challenger->player : rng_hash(0, challenger->address);
}

static void answer_challenge(Visit *visit, const Visitor *challenger)
{
    visit->self.answered = challenger->challenge;
    visitors_post(&visit->acceptor, &visit->self);
    visitors_wake(challenger->socket);
}

static bool is_refused(const Visit *visit, const Visitor *challenger)
{
    for (int i = 0; i < VISIT_MAX_REFUSALS; i++)
        if (visit->refused[i].sender == sender_of(challenger) &&
            visit->now < visit->refused[i].until)
            return true;
    return false;
}

/* Returns the first visitor who awaits an answer, and whose challenges are refused or are not. */
static const Visitor *find_challenger(const Visit *visit, bool refused)
{
    const Visitors *visitors = &visit->visitors;
    const Visitor *self = &visit->self;
    for (const Visitor *each = visitors->items; each < visitors->items + visitors->count; each++)
        if (self->challengeable && each->challenge && each->challenged == self->socket &&
            each->challenge != self->answered && is_refused(visit, each) == refused)
            return each;
    return NULL;
}

bool visit_advance(Visit *visit, double now)
{
    PendingClient client;
    visit->now = now;
    if (acceptor_accept(&visit->acceptor, now, &client)) {
        if (visit->self.watchable)
            broadcast_admit(&visit->broadcast, &client, now);
        else
            acceptor_refuse(&client, REFUSAL_CODE);
    }
    if (!visit->self.watchable)
        members_close(&visit->broadcast.watchers, FAREWELL_CLOSED);
    broadcast_advance(&visit->broadcast, now);
    if (visit->connections_seen == visit->acceptor.connection_count &&
        (visit->recheck_at == 0 || now < visit->recheck_at))
        return false;
    visit->connections_seen = visit->acceptor.connection_count;
    visit->recheck_at = recheck_account(visit) ? 0 : now + RECHECK_SECONDS;
    visitors_list(&visit->visitors);
    if (find_challenger(visit, true))
        answer_challenge(visit, find_challenger(visit, true));
    return true;
}

void visit_add_polls(const Visit *visit, double now, PollSet *polls)
{
    acceptor_add_polls(&visit->acceptor, now, polls);
    members_add_polls(&visit->broadcast.watchers, polls);
    background_add_polls(&visit->quota_check, polls);
    if (visit->recheck_at > 0)
        poll_set_until(polls, visit->recheck_at);
}

/* Commits the change, and makes this visit and the player's other visits reload the account. */
static bool finish_change(Visit *visit, Database *database, int64_t id)
{
    const ArcadePlayer player = players_require_open(database, id);
    if (!database_close(database))
        return false;
    visitors_wake_player(id);
    set_player(visit, player);
    return true;
}

const char *visit_suggest_name(Visit *visit)
{
    Database database;
    Error ignored; /* visit_register() will report any trouble */
    tables_open(&database, DATABASE_QUICK_READ, &ignored);
    players_suggest_name(&database, visit->suggestion);
    database_close(&database);
    return visit->suggestion;
}

bool visit_register(Visit *visit, const char *name, Error *error)
{
    Database database;
    Limits limits; /* the operator may have stopped sign-ups since the visit began */
    limits_load(&limits, error);
    tables_open(&database, DATABASE_QUICK_WRITE, error);
    if (strcmp(name, visit->suggestion) == 0) {
        players_suggest_name(&database, visit->suggestion);
        name = visit->suggestion;
    }
    if (!players_with_key(&database, visit->key).id) {
        storage_require_room(&database, &limits);
        admission_count_signup(&database, &limits, visit->self.address);
        players_require_unreserved(&database, name, &limits);
    }
    if (!finish_change(visit, &database, players_register(&database, visit->key, name).id))
        return false;
    LOG(visit, "signed up");
    return true;
}

bool visit_link(Visit *visit, const char *code, Error *error)
{
    Database database;
    JoinCode parsed;
    if (visit->wrong_codes >= MAX_WRONG_CODES)
        return error_set(error, "too many wrong codes; connect again to try another");
    if (!join_code_parse(&parsed, code, error))
        return error_set(error, "a code is eight letters and digits, such as K7QF-2M9X");
    visit->wrong_codes++;
    tables_open(&database, DATABASE_QUICK_WRITE, error);
    const bool linked =
        finish_change(visit, &database, players_link(&database, visit->key, &parsed).id);
    LOG(visit, linked ? "linked a key" : "typed a code that was refused");
    return linked;
}

bool visit_offer_link(Visit *visit, JoinCode *code, Error *error)
{
    Database database;
    tables_open(&database, DATABASE_QUICK_WRITE, error);
    *code = players_offer_link(&database, visit->player.id);
    return database_close(&database);
}

bool visit_rename(Visit *visit, const char *name, Error *error)
{
    const ArcadePlayer before = visit->player;
    Database database;
    tables_open(&database, DATABASE_QUICK_WRITE, error);
    if (!choice_same(name, before.name))
        players_require_unreserved(&database, name, &visit->limits);
    players_rename(&database, before.id, name);
    if (!finish_change(visit, &database, before.id))
        return false;
    LOG(visit, "changed their name from %s", before.name);
    return true;
}

bool visit_set_privacy(Visit *visit, bool watchable, bool challengeable, Error *error)
{
    ArcadePlayer player = visit->player;
    Database database;
    if (player.id) {
        tables_open(&database, DATABASE_QUICK_WRITE, error);
        players_set_privacy(&database, player.id, watchable, challengeable);
        return finish_change(visit, &database, player.id);
    }
    player.watchable = watchable;
    player.challengeable = challengeable;
    set_player(visit, player);
    return true;
}

bool visit_delete_account(Visit *visit, Error *error)
{
    const int64_t id = visit->player.id;
    Database database;
    tables_open(&database, DATABASE_QUICK_WRITE, error);
    players_remove(&database, id);
    if (!database_close(&database))
        return false;
    visitors_wake_player(id);
    LOG(visit, "deleted their account");
    return tree_remove(players_paths(id, &visit->limits).state, error);
}

bool visit_publish_level(Visit *visit, const LevelCandidate *candidate, PublishedLevel *level,
                         Error *error)
{
    Database database;
    Limits limits; /* the operator may have stopped publishing since the visit began */
    limits_load(&limits, error);
    tables_open(&database, DATABASE_QUICK_WRITE, error);
    *level = levels_publish(&database, candidate, visit->player.id, &limits);
    if (!database_close(&database))
        return false;
    LOG(visit, "published level %" PRId64 ", %s", level->id, level->name);
    return true;
}

bool visit_withdraw_level(Visit *visit, int64_t id, Error *error)
{
    Database database;
    tables_open(&database, DATABASE_QUICK_WRITE, error);
    levels_withdraw(&database, id, visit->player.id);
    if (!database_close(&database))
        return false;
    LOG(visit, "withdrew level %" PRId64, id);
    return true;
}

void visit_challenge(Visit *visit, const Visitor *opponent)
{
    const int socket = opponent->socket;
    LOG(visit, "challenged %s", opponent->name);
    visit->self.challenge = entropy_seed() + 1;
    visit->self.challenged = socket;
    visitors_post(&visit->acceptor, &visit->self);
    visitors_wake(socket);
}

void visit_withdraw_challenge(Visit *visit)
{
    visit->self.challenge = 0;
    visitors_post(&visit->acceptor, &visit->self);
    visitors_wake(visit->self.challenged);
}

const Visitor *visit_challenger(const Visit *visit)
{
    return find_challenger(visit, false);
}

void visit_accept_challenge(Visit *visit, const Visitor *challenger)
{
    answer_challenge(visit, challenger);
}

void visit_decline_challenge(Visit *visit, const Visitor *challenger)
{
    memmove(visit->refused + 1, visit->refused, sizeof visit->refused - sizeof *visit->refused);
    visit->refused[0] =
        (RefusedSender){sender_of(challenger), visit->now + 60 * VISIT_REFUSAL_MINUTES};
    answer_challenge(visit, challenger);
}
