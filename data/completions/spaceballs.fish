# Completion of spaceballs(6) for fish.

set -l commands campaign daily duel asteroids bounce melee host join arcade resume replay scores pilots arena match tournament standings
set -l pilots 'rookie coward thief classic lurker bully ace idle exec: octave: guard:'
set -l levels 'sandbox lob skip hurdle bank ice moon pinball well clay gauntlet rubber chimney'
set levels "$levels shelf ramp hoops marbles stairs curling bobsleigh skijump flypaper"
set levels "$levels stones trampoline kicker snail halfpipe periscope cushion dock cellar"
set levels "$levels ladder bat islands table vault pachinko chimneys tarpit maze finale"
set -l after __fish_seen_subcommand_from
set -l screen "not $after scores pilots arena match tournament standings"

function __spaceballs_missions
    set -l program (commandline -opc)[1]
    command -q $program; and $program campaign --json 2>/dev/null | string match -arg '"name":"([^"]*)'
end

complete -c spaceballs -f
complete -c spaceballs -n "not $after $commands" -a campaign -d "missions in all the games, or one of your own"
complete -c spaceballs -n "not $after $commands" -a daily -d "today's run against the clock"
complete -c spaceballs -n "not $after $commands" -a duel -d "take more fuel than the other ball, then catch it"
complete -c spaceballs -n "not $after $commands" -a asteroids -d "shoot the rocks, wave after wave"
complete -c spaceballs -n "not $after $commands" -a bounce -d "throw a ball: a sandbox, and levels against par"
complete -c spaceballs -n "not $after $commands" -a melee -d "catch the balls that carry less fuel, in a crowd"
complete -c spaceballs -n "not $after $commands" -a host -d "open a room for friends: duel, asteroids or melee"
complete -c spaceballs -n "not $after $commands" -a join -d "enter a room, to play or to watch"
complete -c spaceballs -n "not $after $commands" -a arcade -d "a server where a visitor's SSH key is their account"
complete -c spaceballs -n "not $after $commands" -a resume -d "go on with the latest saved game, or that one"
complete -c spaceballs -n "not $after $commands" -a replay -d "watch a replay, check it, or print it"
complete -c spaceballs -n "not $after $commands" -a scores -d "print stars, medals, the ladder and the boards"
complete -c spaceballs -n "not $after $commands" -a pilots -d "list the duel's built-in pilots, weakest first"
complete -c spaceballs -n "not $after $commands" -a arena -d "print a generated arena as a file"
complete -c spaceballs -n "not $after $commands" -a match -d "play duels between two pilots, with no screen"
complete -c spaceballs -n "not $after $commands" -a tournament -d "rank pilots in a round robin or a gauntlet"
complete -c spaceballs -n "not $after $commands" -a standings -d "merge tournaments' results into one table"
complete -c spaceballs -n "$after campaign" -Fa '(__spaceballs_missions)'
complete -c spaceballs -n "$after host" -a 'duel asteroids melee'
complete -c spaceballs -n "$after arcade" -Fa 'setup limits players boards rename ban unban remove remove-entry backup'
complete -c spaceballs -n "$after resume replay standings" -F
complete -c spaceballs -n "$after match tournament" -a $pilots

complete -c spaceballs -n "$after duel host resume" -l red -xa "you $pilots" -d "who flies red"
complete -c spaceballs -n "$after duel host resume" -l blue -xa "you $pilots" -d "who flies blue"
complete -c spaceballs -n "$after duel asteroids melee host arena match tournament" -l seed -x \
    -d "the first game's seed"
complete -c spaceballs -n "$after duel host match tournament" -l arena -rFa 'random fortress open ring slalom' \
    -d "a built-in arena, or your own"
complete -c spaceballs -n "$after duel host" -l rounds -x -d "rounds to play"
complete -c spaceballs -n "$after duel host" -l first-to -x -d "play until one side has won so many rounds"
complete -c spaceballs -n "$after daily" -l date -x -d "another day's run"
complete -c spaceballs -n "$after duel melee host join" -l guard -xa 'on off' \
    -d "keep people from crashing"
complete -c spaceballs -n "$after asteroids melee host" -l rules -xa 'arcade timed classic easy normal hard' \
    -d "the rules of Asteroids, or the level of Melee"
complete -c spaceballs -n "$after melee host" -l players -x -d "the number of seats"
complete -c spaceballs -n "$after asteroids melee" -l demo -d "let a built-in pilot fly"
complete -c spaceballs -n "$after bounce" -l level -rFa $levels \
    -d "a built-in Bounce level, or your own"
complete -c spaceballs -n "$after duel asteroids bounce melee host resume" -l record -rF \
    -d "keep a replay there"
complete -c spaceballs -n "$after host match" -l from -rFa latest \
    -d "start from a saved game: a file, or latest"
complete -c spaceballs -n "$after host join; or not $after $commands" -l name -x -d "yours in a room"
complete -c spaceballs -n "$after join" -l watch -d "enter the room as a spectator"
complete -c spaceballs -n "$after arcade" -l guests -d "with setup: let in visitors who have no key"
complete -c spaceballs -n "$after replay" -l check -d "verify the replay, with no screen"
complete -c spaceballs -n "$after match tournament" -l games -x -d "how many seeds to play"
complete -c spaceballs -n "$after match tournament" -l jobs -x -d "games to play at once"
complete -c spaceballs -n "$after campaign daily arcade scores pilots replay match tournament standings" -l json -d "print JSON"
complete -c spaceballs -n "$after match tournament" -l timeout -x -d "for a pilot's answer"
complete -c spaceballs -n "$after match tournament" -l budget -x -d "for all its answers in a game"
complete -c spaceballs -n "$after tournament" -l roster -rF -d "more pilots, one on each line"
complete -c spaceballs -n "$after tournament" -l gauntlet -d "play only the first pilot against the others"
complete -c spaceballs -n "$after tournament standings" -l sprt -x \
    -d "test whether the first pilot is the better"
complete -c spaceballs -n "$after tournament" -l results -rF -d "keep each result there, and resume from it"
complete -c spaceballs -n "$after match tournament" -l record-dir -xa '(__fish_complete_directories)' \
    -d "keep a replay of every game there"
complete -c spaceballs -n "$after match tournament" -l log-dir -xa '(__fish_complete_directories)' \
    -d "keep each pilot's standard error there"
complete -c spaceballs -n $screen -l look -xa 'auto rich lean' -d "auto is rich unless the link is slow"
complete -c spaceballs -n $screen -l colors -xa '16 256 rgb' -d "the colours that the terminal has"
complete -c spaceballs -n $screen -l theme -rFa 'default light colorblind clear' \
    -d "a built-in theme, or your own"
complete -c spaceballs -n $screen -l rate -x -d "most bytes a second, for tmux on a slow link"
complete -c spaceballs -n $screen -l ascii -d "draw in plain ASCII, not braille"
complete -c spaceballs -n $screen -l no-color -d "draw without colour"
complete -c spaceballs -n $screen -l fps -x -d "most frames a second"
complete -c spaceballs -n $screen -l no-mouse -d "leave the mouse to the terminal"
complete -c spaceballs -n $screen -l legacy-keys -d "never ask the terminal for key releases"
complete -c spaceballs -n $screen -l config -rF -d "use this settings file"
complete -c spaceballs -n "$screen arcade" -l kiosk -d "for strangers: no commands, files or suspending"
complete -c spaceballs -n $screen -l idle -x -d "drop a kiosk's idle visitor"
complete -c spaceballs -l help -d "show help, for one command if it is named"
complete -c spaceballs -l version -d "show the version"
