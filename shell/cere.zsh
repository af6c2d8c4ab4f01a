# Cere's workspace telemetry for zsh. A prompt runs builtins only; cere-report relays to the broker.

[[ -o interactive ]] && zmodload -F zsh/system b:sysread 2>/dev/null || return 0

if [[ ${_cere_pid-} != $$ ]]; then
    typeset -g _cere_pid=$$ _cere_seq=0 _cere_relay=0 _cere_ran= _cere_typed=
    typeset -g _cere_session=$(</proc/sys/kernel/random/uuid)
fi
typeset -g _cere_bin=${${(%):-%x}:A:h:h:h}/bin _cere_socket=/tmp/cere-$UID
[[ ${XDG_RUNTIME_DIR-} != /* ]] || _cere_socket=$XDG_RUNTIME_DIR/cere
_cere_socket=${CERE_RUNTIME_DIR:-$_cere_socket}/telemetry.sock
_cere_socket=${_cere_socket/#\~/$HOME}

_cere_preexec() {
    _cere_ran=1 _cere_typed=${1-}
}

# Zsh restores $?, pipestatus and $_ around its hooks.
_cere_prompt() {
    local code=$? stat=
    emulate -L zsh
    [[ -n $_cere_ran || $_cere_seq == 0 ]] || return 0
    ((++_cere_seq))
    if [[ -S $_cere_socket && -n $_cere_relay ]]; then
        sysread stat </proc/$_cere_relay/stat
        [[ $stat == *' (cere-report) '[RSDTt]* ]] || _cere_relay=$(${CERE_REPORT:-$_cere_bin/cere-report} $$)
        # A stopped relay is skipped, as its pipe would fill up. Opening for reading too rules out SIGPIPE.
        if [[ -n $_cere_relay && $stat != *' (cere-report) '[Tt]* ]]; then
            builtin printf '\0s%s %s %s\0d%s\0c%s\0e\0' $_cere_session $_cere_seq "${_cere_ran:+$code}" "$PWD" \
                "${_cere_typed[1,2100]}" 1<>/proc/$_cere_relay/fd/0
        fi
    fi 2>/dev/null
    _cere_ran= _cere_typed=
    return 0
}

cere-run() {
    CERE_SHELL="$_cere_session $((_cere_seq + 1)) $$" command "${CERE_RUN:-$_cere_bin/cere-run}" "$@"
}

autoload -Uz add-zsh-hook
add-zsh-hook preexec _cere_preexec
add-zsh-hook precmd _cere_prompt
