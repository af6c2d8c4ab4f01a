# Cere's workspace telemetry for bash. A prompt runs builtins only; cere-report relays to the broker.
# shellcheck shell=bash

# Before 5.1, a prompt command could not run without changing PIPESTATUS for the next one.
[[ $- == *i* ]] && ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)) || return 0

if [[ ${_cere_pid-} != "$$" ]]; then
    _cere_pid=$$ _cere_seq=0 _cere_relay=0 _cere_count='' _cere_history='' _cere_typed=''
    IFS= read -r _cere_session </proc/sys/kernel/random/uuid
fi
_cere_bin=${BASH_SOURCE[0]%/*}/../../bin
[[ $_cere_bin == /* ]] || _cere_bin=$PWD/$_cere_bin
_cere_socket=/tmp/cere-$UID
[[ ${XDG_RUNTIME_DIR-} != /* ]] || _cere_socket=$XDG_RUNTIME_DIR/cere
_cere_socket=${CERE_RUNTIME_DIR:-$_cere_socket}/telemetry.sock
_cere_socket=${_cere_socket/#\~/$HOME}

# Succeeds if the relay is there to read. A stopped one is skipped, as its pipe would fill up.
_cere_connect() {
    local stat=''
    IFS= read -r stat <"/proc/$_cere_relay/stat" || :
    case $stat in
    *' (cere-report) '[RSD]*) return 0 ;;
    *' (cere-report) '[Tt]*) return 1 ;;
    esac
    _cere_relay=$("${CERE_REPORT:-$_cere_bin/cere-report}" $$)
}

# Bash restores $?, PIPESTATUS and $_ around each element of PROMPT_COMMAND, and bash-preexec around each hook.
_cere_prompt() {
    local status=$? count='\#' history=${HISTCMD-0} -
    set +x
    count=${count@P}
    [[ $count != "$_cere_count" ]] || return 0
    [[ $_cere_count ]] || status=''
    _cere_count=$count
    ((++_cere_seq))
    if [[ -S $_cere_socket && $_cere_relay ]] && _cere_connect; then
        # Opened for reading too, so that a relay that dies cannot cause SIGPIPE.
        {
            builtin printf '\0s%s %s %s\0d%s\0' "$_cere_session" "$_cere_seq" "$status" "$PWD"
            if [[ $_cere_typed ]]; then
                builtin printf 'c%s' "$_cere_typed"
            elif [[ $status && -o history ]] && ((history == _cere_history + 1)); then
                builtin printf h
                HISTTIMEFORMAT='' builtin history 1
            fi
            builtin printf '\0e\0'
        } 1<>"/proc/$_cere_relay/fd/0" || :
    fi
    _cere_history=$history _cere_typed=''
} 2>/dev/null

_cere_preexec() {
    _cere_typed=${1-}
}

function cere-run {
    CERE_SHELL="$_cere_session $((_cere_seq + 1)) $$" command "${CERE_RUN:-$_cere_bin/cere-run}" "$@"
}

if [[ "${PROMPT_COMMAND[*]-} ${precmd_functions[*]-}" == *_cere_prompt* ]]; then
    :
elif [[ ${bash_preexec_imported-}${__bp_imported-} ]]; then
    preexec_functions+=(_cere_preexec)
    precmd_functions+=(_cere_prompt)
else
    # The first element is left to tools that treat PROMPT_COMMAND as one string.
    PROMPT_COMMAND[0]=${PROMPT_COMMAND[0]-}
    PROMPT_COMMAND+=('{ _cere_prompt; } 2>/dev/null')
fi
