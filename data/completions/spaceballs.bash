# Completion of spaceballs(6) for bash.
# shellcheck disable=SC2207

_spaceballs_options() {
    local screen='--look --colors --theme --rate --ascii --no-color --fps --no-mouse --legacy-keys'
    screen+=' --config --kiosk --idle'
    local duel='--red --blue --seed --arena --rounds --first-to --guard --record'
    local batch='--seed --arena --games --jobs --json --timeout --budget --record-dir --log-dir'
    case $1 in
    '') echo "$screen --name" ;;
    campaign) echo "$screen --json" ;;
    daily) echo "$screen --date --json" ;;
    duel) echo "$screen $duel" ;;
    asteroids) echo "$screen --rules --seed --demo --record" ;;
    bounce) echo "$screen --level --record" ;;
    melee) echo "$screen --players --rules --seed --guard --demo --record" ;;
    host) echo "$screen $duel --rules --players --from --name" ;;
    join) echo "$screen --guard --name --watch" ;;
    arcade) echo "${screen/ --kiosk/} --json --guests" ;;
    resume) echo "$screen --red --blue --record" ;;
    replay) echo "$screen --check --json" ;;
    scores | pilots) echo --json ;;
    arena) echo --seed ;;
    match) echo "$batch --from" ;;
    tournament) echo "$batch --roster --gauntlet --sprt --results" ;;
    standings) echo --json --sprt ;;
    esac
}

_spaceballs_files() {
    local IFS=$'\n'
    compopt -o filenames 2>/dev/null
    COMPREPLY+=($(compgen "$1" -- "$current"))
}

_spaceballs_words() {
    COMPREPLY+=($(compgen -W "$1" -- "$current"))
}

_spaceballs_pilots() {
    _spaceballs_words "$1 rookie coward thief classic lurker bully ace idle exec: octave: guard:"
    [[ ${COMPREPLY[*]} != *: ]] || compopt -o nospace 2>/dev/null
}

_spaceballs_missions() {
    _spaceballs_words "$("${COMP_WORDS[0]}" campaign --json 2>/dev/null | grep -o '"name":"[^"]*' | cut -d '"' -f 4)"
    _spaceballs_files -f
}

_spaceballs_arcade() {
    if [[ $1 == arcade || $1 == backup ]]; then
        _spaceballs_files -d
    else
        _spaceballs_words 'setup limits players boards rename ban unban remove remove-entry backup'
    fi
}

# Fails unless the option takes a value.
_spaceballs_value() {
    case $1 in
    --red | --blue) _spaceballs_pilots you ;;
    --arena) _spaceballs_words 'random fortress open ring slalom' ;;
    --level)
        _spaceballs_words 'sandbox lob skip hurdle bank ice moon pinball well clay gauntlet'
        _spaceballs_words 'rubber chimney'
        _spaceballs_words 'shelf ramp hoops marbles stairs curling bobsleigh skijump flypaper'
        _spaceballs_words 'stones trampoline kicker snail halfpipe periscope cushion dock cellar'
        _spaceballs_words 'ladder bat islands table vault pachinko chimneys tarpit maze finale'
        ;;
    --guard) _spaceballs_words 'on off' ;;
    --rules) _spaceballs_words 'arcade timed classic easy normal hard' ;;
    --look) _spaceballs_words 'auto rich lean' ;;
    --colors) _spaceballs_words '16 256 rgb' ;;
    --theme) _spaceballs_words 'default light colorblind clear' ;;
    --from) _spaceballs_words latest ;;
    --record-dir | --log-dir) _spaceballs_files -d ;;
    --record | --config | --seed | --rounds | --first-to | --date | --games | --jobs) ;;
    --roster | --results | --sprt | --budget) ;;
    --players | --name | --timeout | --fps | --rate | --idle) ;;
    *) return 1 ;;
    esac
    case $1 in
    --arena | --level | --theme | --from | --record | --config | --roster | --results) _spaceballs_files -f ;;
    esac
}

_spaceballs() {
    local commands='campaign daily duel asteroids bounce melee host join resume replay scores pilots'
    commands+=' arcade arena match tournament standings'
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' word
    COMPREPLY=()
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && " $commands " == *" $word "* ]] && command=$word
    done
    # bash makes words of their own out of the signs in --red=ace and exec:./pilot.
    if [[ $current == [=:] ]]; then
        [[ $current == : ]] && previous+=:
        current=
    elif [[ $previous == [=:] ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}${previous#=}
    fi
    case $previous in
    exec:) _spaceballs_files -f ;;
    octave:) _spaceballs_files -d ;;
    guard:) _spaceballs_pilots '' ;;
    *)
        _spaceballs_value "$previous" && return
        case $current,$command in
        -*) _spaceballs_words "$(_spaceballs_options "$command") --help --version" ;;
        *,) _spaceballs_words "$commands" ;;
        *,campaign) _spaceballs_missions ;;
        *,arcade) _spaceballs_arcade "$previous" ;;
        *,host) _spaceballs_words 'duel asteroids melee' ;;
        *,resume | *,replay | *,standings) _spaceballs_files -f ;;
        *,match | *,tournament) _spaceballs_pilots '' ;;
        esac
        ;;
    esac
}

complete -F _spaceballs spaceballs
