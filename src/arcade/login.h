/* What sshd says about a visitor: the key that they have proved, and their address. */
#pragma once

#include "os/network.h"
#include "text/buffer.h"
#include "text/reader.h"

enum { LOGIN_KEY_SIZE = 16384 }; /* the longest RSA key takes 2,800 bytes, and a certificate more */

/* Finds the first public key in the text that sshd writes under ExposeAuthInfo, as "TYPE BASE64".
 * `key` is empty if there is none. */
bool login_key_parse(Source source, char key[LOGIN_KEY_SIZE], Error *error);

/* Calls login_key_parse() on the file that SSH_USER_AUTH names. `key` is empty if the variable is
 * not set. */
bool login_key_load(char key[LOGIN_KEY_SIZE], Error *error);

/* Appends the key that a certificate vouches for, which stays the same when the certificate is
 * renewed. Anything but a certificate is appended as it is. */
void login_key_plain(const char *key, Buffer *out);

/* Returns a number that stands for the plain key; 0 for no key. */
uint64_t login_key_hash(const char *key);

/* Returns login_key_hash() of the key with which this session logged in; 0 if sshd has not told. */
uint64_t login_identity(void);

/* Writes the client's address from SSH_CONNECTION, or nothing if that is not set. */
void login_address(char out[NETWORK_TEXT_SIZE]);
