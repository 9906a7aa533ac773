#include "arcade/admission.h"

#include "arcade/tables.h"

#include <string.h>

/* In an arcade that is by invitation, visitors with no account may take a quarter of the places. */
enum { UNINVITED_SHARE = 4 };

static bool change_bans(Database *database, const Network *network, Statement statement)
{
    char text[NETWORK_TEXT_SIZE];
    network_format(network, text);
    database_run(database, (Statement){statement.sql, {sql_text(text), tables_now()}});
    return database_run(database, SQL("SELECT changes()")) > 0;
}

void admission_ban(Database *database, const Network *network)
{
    change_bans(database, network, SQL("INSERT OR IGNORE INTO banned_networks VALUES (?, ?)"));
}

void admission_unban(Database *database, const Network *network)
{
    if (!change_bans(database, network, SQL("DELETE FROM banned_networks WHERE network = ?")))
        database_fail(database, "there is no such ban; `players` lists them");
}

void admission_list_bans(Database *database, Buffer *networks)
{
    if (!tables_has(database, "banned_networks"))
        return;
    Rows rows = database_select(database, SQL("SELECT network FROM banned_networks ORDER BY at"));
    while (rows_next(&rows))
        buffer_add_text(networks, rows_text(&rows, 0));
}

void admission_require_unbanned(Database *database, const char *address)
{
    Buffer bans = {0};
    Network own;
    Network banned;
    if (!network_parse(&own, address))
        return;
    admission_list_bans(database, &bans);
    for (const char *ban = NULL; (ban = buffer_next_text(&bans, ban));)
        if (network_parse(&banned, ban) && network_contains(&banned, &own))
            database_fail(database, "your address is banned from this arcade");
    buffer_free(&bans);
}

/* Writes the network under which the limits count the address, or nothing if they do not. */
static void counted_network(const char *address, char out[NETWORK_TEXT_SIZE])
{
    Network network;
    out[0] = '\0';
    if (!network_parse(&network, address) || strcmp(address, "127.0.0.1") == 0 ||
        strcmp(address, "::1") == 0)
        return;
    network = network_of_household(network);
    network_format(&network, out);
}

static void count_signup_from(Database *database, int max_count, const char *network)
{
    if (database_run(database, SQL("SELECT count(*) FROM signup_networks WHERE network = ?",
                                   {sql_text(network)})) >= max_count)
        database_fail(
            database,
            "this arcade takes %d new account%s an hour from one address; try again later",
            max_count, plural(max_count));
    database_run(database, SQL("INSERT INTO signup_networks VALUES (?, ?)",
                               {sql_text(network), tables_now()}));
}

void admission_count_signup(Database *database, const Limits *limits, const char *address)
{
    const int max_count = limits->accounts_per_hour;
    char network[NETWORK_TEXT_SIZE];
    /* A signup dated in the future comes from a wrong clock, and must not block others till then.
     */
    database_run(database, SQL("DELETE FROM signups WHERE abs(at - ?) >= 3600", {tables_now()}));
    database_run(database,
                 SQL("DELETE FROM signup_networks WHERE abs(at - ?) >= 3600", {tables_now()}));
    if (limits->invitation_only)
        database_fail(database, "a new account takes an invitation from the operator");
    else if (max_count == 0)
        database_fail(database, "this arcade takes no new accounts for now");
    else if (database_run(database, SQL("SELECT count(*) FROM signups")) >= max_count)
        database_fail(database, "this arcade takes %d new account%s an hour; try again later",
                      max_count, plural(max_count));
    database_run(database, SQL("INSERT INTO signups VALUES (?)", {tables_now()}));
    counted_network(address, network);
    if (network[0])
        count_signup_from(database, limits->accounts_per_address, network);
}

bool admission_is_replaced(const Visitor *session, const Visitor *newcomer)
{
    /* Two releases do not share their locks on a player's files. */
    if (newcomer->player && session->player == newcomer->player &&
        visitor_is_of_earlier_release(session))
        return true;
    return newcomer->key && session->key == newcomer->key && session->socket != newcomer->socket &&
           (session->stalled || (session->room != NO_ROOM && session->room == newcomer->room));
}

bool admission_check_sessions(const Visitors *visitors, const Visitor *newcomer,
                              const Limits *limits, Error *error)
{
    char own_network[NETWORK_TEXT_SIZE];
    int with_key = 0;
    int with_address = 0;
    int without_account = 0;
    counted_network(newcomer->address, own_network);
    for (const Visitor *each = visitors->items; each < visitors->items + visitors->count; each++) {
        char network[NETWORK_TEXT_SIZE];
        if (admission_is_replaced(each, newcomer))
            continue;
        counted_network(each->address, network);
        without_account += !each->player;
        with_key += newcomer->key && each->key == newcomer->key;
        with_address += network[0] && strcmp(network, own_network) == 0;
    }
    if (limits->invitation_only && !newcomer->player &&
        without_account > int_max(1, limits->visitors / UNINVITED_SHARE))
        return error_set(error, "too many people are typing their codes; try again in a while");
    if (with_key > limits->sessions_per_key)
        return error_set(error,
                         "your key has %d session%s here already, which is the most; close one, or "
                         "wait a minute if its connection has died",
                         limits->sessions_per_key, plural(limits->sessions_per_key));
    return with_address <= limits->sessions_per_address ||
           error_set(error,
                     "your address has %d session%s here already, which is the most; try again in "
                     "a while",
                     limits->sessions_per_address, plural(limits->sessions_per_address));
}
