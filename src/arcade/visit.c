#include "arcade/visit.h"

#include "arcade/storage.h"
#include "arcade/tables.h"
#include "engine/rng.h"
#include "os/account.h"
#include "os/entropy.h"
#include "os/folder.h"
#include "os/tree.h"
#include "text/utf8.h"

#include <string.h>

enum { MAX_WRONG_CODES = 5 };

#define RECHECK_SECONDS 1.0 /* the delay before a busy database is read again */

bool visit_enter_folder(const char *folder, bool creating, Error *error)
{
    socket_choose_folder(VISITORS_FOLDER);
    return (!creating || folder_make(folder, error)) && folder_enter(folder, error) &&
           account_become_owner(".", error) &&
           (!creating || (folder_make(VISITORS_FOLDER, error) && tables_create(error)));
}

static void set_player(Visit *visit, ArcadePlayer player)
{
    Visitor *self = &visit->self;
    visit->player = player;
    self->player = (uint64_t)player.id;
    self->rating = player.rating;
    self->watchable = player.watchable;
    self->challengeable = player.challengeable;
    utf8_format(self->name, sizeof self->name, "%s", player.name);
    visitors_post(&visit->acceptor, &visit->self);
}

/* A guest's name has a space, which no account's name may have. */
static ArcadePlayer guest_at(int socket)
{
    ArcadePlayer guest = {.watchable = true, .challengeable = true};
    utf8_format(guest.name, sizeof guest.name, "guest %d", socket - JOIN_CODE_SOCKETS + 1);
    return guest;
}

/* A visit counts after writing its own status file, so two that come at once cannot both miss the
 * other. */
static bool check_session_limit(const Visit *visit, Error *error)
{
    const int max_sessions = visit->limits.sessions_per_key;
    int sessions = 0;
    for (int i = 0; i < visit->visitors.count; i++)
        sessions += visit->key[0] && visit->visitors.items[i].key == visit->self.key;
    return sessions <= max_sessions ||
           error_set(error,
                     "your key has %d session%s here already, which is the most; close one, or "
                     "wait a minute if its connection has died",
                     max_sessions, plural(max_sessions));
}

bool visit_open(Visit *visit, Error *error)
{
    Database database;
    if (!login_key_load(visit->key, error))
        return false;
    tables_open(&database, DATABASE_READ, error);
    const ArcadePlayer player = players_with_key(&database, visit->key);
    boards_read_news(&database, &visit->news);
    if (!database_close(&database))
        return false;
    if (player.banned)
        return error_set(error, "%s is banned from this arcade", player.name);
    const int socket = visitors_listen(&visit->acceptor, visit->limits.visitors, error);
    if (socket < 0)
        return false;
    visit->self = (Visitor){socket, .key = visit->key[0] ? rng_hash(0, visit->key) : 0,
                            .doing = VISIT_IN_MENU, .room = NO_ROOM};
    set_player(visit, player.id ? player : guest_at(socket));
    visitors_list(&visit->visitors);
    return check_session_limit(visit, error);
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
    if (visit->self.player)
        background_start(&visit->quota_check, (BackgroundJob){enforce_quota, visit});
}

void visit_close(Visit *visit)
{
    if (!visit->self.socket)
        return;
    acceptor_close(&visit->acceptor);
    visit_enforce_quota(visit);
    background_detach(&visit->quota_check);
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
    if (database_close(&database))
        visit->news = news;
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

bool visit_advance(Visit *visit, double now)
{
    PendingClient client;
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
    const ArcadePlayer player = players_with_id(database, id);
    if (!player.id || player.banned)
        database_fail(database, "the account has been closed");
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
    tables_open(&database, DATABASE_QUICK_WRITE, error);
    if (strcmp(name, visit->suggestion) == 0) {
        players_suggest_name(&database, visit->suggestion);
        name = visit->suggestion;
    }
    storage_require_room(&database, &visit->limits);
    return finish_change(visit, &database,
                         players_register(&database, visit->key, name, &visit->limits).id);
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
    return finish_change(visit, &database, players_link(&database, visit->key, &parsed).id);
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
    Database database;
    tables_open(&database, DATABASE_QUICK_WRITE, error);
    players_rename(&database, visit->player.id, name);
    return finish_change(visit, &database, visit->player.id);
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
    return tree_remove(players_paths(id, &visit->limits).state, error);
}

void visit_challenge(Visit *visit, int socket)
{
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
    const Visitors *visitors = &visit->visitors;
    const Visitor *self = &visit->self;
    for (const Visitor *each = visitors->items; each < visitors->items + visitors->count; each++)
        if (self->challengeable && each->challenge && each->challenged == self->socket &&
            each->challenge != self->answered)
            return each;
    return NULL;
}

void visit_answer_challenge(Visit *visit, const Visitor *challenger)
{
    visit->self.answered = challenger->challenge;
    visitors_post(&visit->acceptor, &visit->self);
    visitors_wake(challenger->socket);
}
