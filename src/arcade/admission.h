/* Who may come in, and who may sign up: bans by address, and the limits on sessions and on new
 * accounts. An address is text, which is empty if it is not known. The limits count an IPv6 /64 as
 * one address. They do not count the server's own, since behind a proxy everybody has that. */
#pragma once

#include "arcade/database.h"
#include "arcade/visitors.h"
#include "os/network.h"

void admission_ban(Database *database, const Network *network);

/* Fails the transaction unless that very network is banned. */
void admission_unban(Database *database, const Network *network);

/* Adds each banned network to a list of texts. */
void admission_list_bans(Database *database, Buffer *networks);

/* Fails the transaction if the address is banned. */
void admission_require_unbanned(Database *database, const char *address);

/* Counts a new account, and fails the transaction if the limits allow no more. */
void admission_count_signup(Database *database, const Limits *limits, const char *address);

/* Fails if the newcomer's key or address has too many sessions. `visitors` includes the newcomer.
 * Sessions that the newcomer is replacing do not count. */
bool admission_check_sessions(const Visitors *visitors, const Visitor *newcomer,
                              const Limits *limits, Error *error);

/* Whether the newcomer's visit replaces the session. It does if the session has the same key and
 * has lost its line or is about to lose its seat, and if it is the player's own from an earlier
 * release. */
bool admission_is_replaced(const Visitor *session, const Visitor *newcomer);
