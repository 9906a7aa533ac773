#!/bin/sh
# Usage: try.sh PROGRAM. Runs an arcade behind a private sshd on loopback, until it is interrupted.
# The settings are those that `setup` prints, except that only two throwaway keys are let in.
set -eu

program=$1
sshd=$(PATH=$PATH:/usr/sbin:/sbin command -v sshd)
work=$(mktemp -d /tmp/spaceballs-trial-XXXXXX)
server=

# The process and all beneath it: a session outlives the sshd that accepted it.
family() {
    echo "$1"
    for child in $(pgrep -P "$1"); do
        family "$child"
    done
}

clean_up() {
    trap '' INT TERM HUP
    if [ -n "$server" ]; then
        # shellcheck disable=SC2046
        kill $(family "$server") 2>/dev/null || true
        # A hang-up has it restart, and meanwhile it could miss a gentler signal.
        kill -KILL "$server" 2>/dev/null || true
        wait "$server" 2>/dev/null || true
        sleep 1 # for the last writes of the games that have just ended
    fi
    rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 0' INT TERM HUP

cd "$work"
for key in host first second; do
    ssh-keygen -q -t ed25519 -N '' -C "$key" -f $key
done
cat first.pub second.pub >authorized_keys
echo "arcade $(cat host.pub)" >known_hosts
port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')

cat >sshd_config <<END
ListenAddress 127.0.0.1:$port
HostKey $work/host
PidFile none
StrictModes no
AllowUsers $(id -un)
AuthorizedKeysFile $work/authorized_keys
END
lines=$("$program" arcade "$work/arcade" setup)
printf '%s\n' "$lines" | sed -n '/AuthorizedKeys/d; /Banner/d; s/^    //p' >>sshd_config

cat >ssh_config <<END
HostName 127.0.0.1
Port $port
User $(id -un)
HostKeyAlias arcade
UserKnownHostsFile $work/known_hosts
IdentitiesOnly yes
IdentityFile $work/%n
END

set -- "$sshd" -D -e -f "$work/sshd_config"
if [ "$(id -u)" = 0 ]; then
    mkdir -p /run/sshd
    echo 'UsePAM yes' >>sshd_config # without it, a locked password shuts out keys too
elif grep ' /dev/pts ' /proc/mounts 2>/dev/null | grep -qv 'gid='; then
    # sshd insists on giving each terminal to the group tty, which here only root could. So it is
    # shown a machine with no such group.
    set -- unshare --map-current-user --keep-caps --mount \
        sh -c 'mount --bind /dev/null /etc/group && exec "$@"' sh "$@"
fi
: >log
"$@" 2>>log </dev/null &
server=$!
until grep -q listening log; do
    kill -0 $server 2>/dev/null || { cat log >&2 && exit 1; }
    sleep 0.1
done

cat <<END
An arcade is open, to this machine alone. In another terminal:

    ssh -C -t -F $work/ssh_config first

In a third, as a second player:

    ssh -C -t -F $work/ssh_config second

As its operator:

    $program arcade $work/arcade players

Ctrl-C closes it, and removes all of it.
END
wait $server
